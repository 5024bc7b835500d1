#include "layer/dxbc/checksum.h"

#include <string.h>

enum {
    BLOCK_SIZE = 64,
    WORD_SIZE = 4
};

struct md5 {
    uint32_t a, b, c, d;
};

/* Entry i is the integer part of 2^32 * |sin(i + 1)|. */
static const uint32_t sines[64] = {
    0xd76aa478, 0xe8c7b756, 0x242070db, 0xc1bdceee, 0xf57c0faf, 0x4787c62a, 0xa8304613, 0xfd469501,
    0x698098d8, 0x8b44f7af, 0xffff5bb1, 0x895cd7be, 0x6b901122, 0xfd987193, 0xa679438e, 0x49b40821,
    0xf61e2562, 0xc040b340, 0x265e5a51, 0xe9b6c7aa, 0xd62f105d, 0x02441453, 0xd8a1e681, 0xe7d3fbc8,
    0x21e1cde6, 0xc33707d6, 0xf4d50d87, 0x455a14ed, 0xa9e3e905, 0xfcefa3f8, 0x676f02d9, 0x8d2a4c8a,
    0xfffa3942, 0x8771f681, 0x6d9d6122, 0xfde5380c, 0xa4beea44, 0x4bdecfa9, 0xf6bb4b60, 0xbebfbc70,
    0x289b7ec6, 0xeaa127fa, 0xd4ef3085, 0x04881d05, 0xd9d4d039, 0xe6db99e5, 0x1fa27cf8, 0xc4ac5665,
    0xf4292244, 0x432aff97, 0xab9423a7, 0xfc93a039, 0x655b59c3, 0x8f0ccc92, 0xffeff47d, 0x85845dd1,
    0x6fa87e4f, 0xfe2ce6e0, 0xa3014314, 0x4e0811a1, 0xf7537e82, 0xbd3af235, 0x2ad7d2bb, 0xeb86d391};

static inline struct md5 md5_step(struct md5 state, unsigned step, uint32_t mixed, const uint8_t *block,
                                  size_t word)
{
    static const uint8_t rotations[4][4] = {
        {7, 12, 17, 22}, {5, 9, 14, 20}, {4, 11, 16, 23}, {6, 10, 15, 21}};
    const uint32_t sum = state.a + mixed + sines[step] + dc_dxbc_word(block + WORD_SIZE * (word % 16));
    const unsigned rotation = rotations[step / 16][step % 4];
    return (struct md5){state.d, state.b + (sum << rotation | sum >> (32 - rotation)), state.b, state.c};
}

static struct md5 add_block(struct md5 start, const uint8_t *block)
{
    struct md5 s = start;
    for (unsigned i = 0; i < 16; i++)
        s = md5_step(s, i, (s.b & s.c) | (~s.b & s.d), block, i);
    for (unsigned i = 16; i < 32; i++)
        s = md5_step(s, i, (s.b & s.d) | (s.c & ~s.d), block, 5 * i + 1);
    for (unsigned i = 32; i < 48; i++)
        s = md5_step(s, i, s.b ^ s.c ^ s.d, block, 3 * i + 5);
    for (unsigned i = 48; i < 64; i++)
        s = md5_step(s, i, s.c ^ (s.b | ~s.d), block, (size_t)7 * i);
    return (struct md5){start.a + s.a, start.b + s.b, start.c + s.c, start.d + s.d};
}

static void store_word(uint8_t *bytes, uint32_t word)
{
    for (unsigned i = 0; i < WORD_SIZE; i++)
        bytes[i] = (uint8_t)(word >> 8 * i);
}

void dc_dxbc_compute_checksum(struct dc_dxbc_bytes container, uint8_t checksum[DC_DXBC_CHECKSUM_SIZE])
{
    const uint8_t *next = container.data + DC_DXBC_CHECKSUM_OFFSET + DC_DXBC_CHECKSUM_SIZE;
    const uint32_t size = container.size - DC_DXBC_CHECKSUM_OFFSET - DC_DXBC_CHECKSUM_SIZE;
    struct md5 state = {0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476};
    uint32_t rest = size;
    for (; rest >= BLOCK_SIZE; rest -= BLOCK_SIZE, next += BLOCK_SIZE)
        state = add_block(state, next);

    /* The last block has the size in its first and last words. The rest of the data goes between, if it fits.
     */
    uint8_t block[BLOCK_SIZE] = {0};
    const bool fits = rest < BLOCK_SIZE - 2 * WORD_SIZE;
    uint8_t *tail = fits ? block + WORD_SIZE : block;
    memcpy(tail, next, rest);
    tail[rest] = 0x80;
    if (!fits) {
        state = add_block(state, block);
        memset(block, 0, sizeof(block));
    }
    store_word(block, size << 3);
    store_word(block + BLOCK_SIZE - WORD_SIZE, size << 1 | 1);
    state = add_block(state, block);

    const uint32_t words[] = {state.a, state.b, state.c, state.d};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        store_word(checksum + WORD_SIZE * i, words[i]);
}

bool dc_dxbc_has_right_checksum(struct dc_dxbc_bytes container)
{
    uint8_t checksum[DC_DXBC_CHECKSUM_SIZE];
    dc_dxbc_compute_checksum(container, checksum);
    return memcmp(checksum, container.data + DC_DXBC_CHECKSUM_OFFSET, sizeof(checksum)) == 0;
}
