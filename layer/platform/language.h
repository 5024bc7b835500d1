/* What C11 has no word for. */
#ifndef LAYER_PLATFORM_LANGUAGE_H
#define LAYER_PLATFORM_LANGUAGE_H

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Has the compiler check printf arguments, where it can. */
#if defined(__GNUC__) && defined(_WIN32) && !defined(__clang__)
#define PRINTF_CHECK(format_index, first) __attribute__((format(gnu_printf, format_index, first)))
#elif defined(__GNUC__)
#define PRINTF_CHECK(format_index, first) __attribute__((format(printf, format_index, first)))
#else
#define PRINTF_CHECK(format_index, first)
#endif
#define PRINTF_LIKE(format_index) PRINTF_CHECK(format_index, (format_index) + 1)
#define PRINTF_LIKE_LIST(format_index) PRINTF_CHECK(format_index, 0)

/* For the paths that run before every draw. */
#ifdef _MSC_VER
#define ALWAYS_INLINE __forceinline
#define NEVER_INLINE __declspec(noinline)
#else
#define ALWAYS_INLINE inline __attribute__((always_inline))
#define NEVER_INLINE __attribute__((noinline))
#endif

/*
 * A driver runs so much code to create an object that the processor forgets the layer's, and each jump then
 * costs time. RARELY_CALLED is for a function that valid calls never reach, so that the code which calls it
 * is moved aside. FLATTENED is for one that they all reach, so that it calls nothing in its own file.
 */
#ifdef __GNUC__
#define RARELY_CALLED __attribute__((cold))
#define FLATTENED __attribute__((flatten))
#else
#define RARELY_CALLED
#define FLATTENED
#endif

/* For the functions that every creation of a common object runs, so that their code takes up few pages. */
#ifdef __MINGW32__
#define KEPT_TOGETHER __attribute__((section(".text$together")))
#else
#define KEPT_TOGETHER
#endif

/* Starts to fetch memory that will soon be read. */
#ifdef __GNUC__
#define PREFETCH(address) __builtin_prefetch(address)
#else
#define PREFETCH(address) ((void)(address))
#endif

/* The address to which the running function will return. */
#ifdef _MSC_VER
#include <intrin.h>
#define CALLER_ADDRESS _ReturnAddress()
#else
#define CALLER_ADDRESS __builtin_return_address(0)
#endif

/* The number of the lowest bit that is set. `bits` must not be 0. */
static inline unsigned dc_lowest_bit(unsigned long long bits)
{
#ifdef _MSC_VER
    unsigned long index;
    if (_BitScanForward(&index, (unsigned long)bits))
        return index;
    _BitScanForward(&index, (unsigned long)(bits >> 32));
    return index + 32;
#else
    return (unsigned)__builtin_ctzll(bits);
#endif
}

#endif
