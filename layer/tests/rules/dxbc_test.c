/* The DXBC reader, on the suite's shaders, on tokens that vkd3d does not write, and on damaged bytecode. */
#include "layer/dxbc/checksum.h"
#include "layer/tests/rules/any_bytecode.h"
#include "layer/tests/rules/fixtures.h"

#include <glob.h>
#include <stdlib.h>

#define SHADERS SOURCE_DIR "/cases/shaders/"

struct bytecode {
    uint8_t bytes[4096];
    size_t size;
};

static struct bytecode read_bytecode(const char *path)
{
    struct bytecode code;
    FILE *file = fopen(path, "rb");
    ck_assert_ptr_nonnull(file);
    code.size = fread(code.bytes, 1, sizeof(code.bytes), file);
    ck_assert(feof(file));
    fclose(file);
    return code;
}

struct chunk {
    const char *tag;
    const uint32_t *words;
    size_t size;
};

#define CHUNK(tag, ...)                                                                                      \
    {                                                                                                        \
        tag, (const uint32_t[]){__VA_ARGS__}, sizeof((const uint32_t[]){__VA_ARGS__})                        \
    }

/* The list ends with {0}. */
static struct bytecode container_of(const struct chunk *chunks)
{
    uint32_t count = 0;
    while (chunks[count].tag)
        count++;
    struct bytecode code = {"DXBC", DC_DXBC_HEADER_SIZE + sizeof(uint32_t) * count};
    for (size_t i = 0; i < count; i++) {
        memcpy(code.bytes + DC_DXBC_HEADER_SIZE + sizeof(uint32_t) * i, &(uint32_t){(uint32_t)code.size}, 4);
        memcpy(code.bytes + code.size, chunks[i].tag, 4);
        memcpy(code.bytes + code.size + 4, &(uint32_t){(uint32_t)chunks[i].size}, 4);
        memcpy(code.bytes + code.size + 8, chunks[i].words, chunks[i].size);
        code.size += 8 + chunks[i].size;
    }
    memcpy(code.bytes + 20, (uint32_t[]){1, (uint32_t)code.size, count}, 12);
    dc_dxbc_compute_checksum((struct dc_dxbc_bytes){code.bytes, (uint32_t)code.size}, code.bytes + 4);
    return code;
}

static struct dc_shader read_valid(const struct bytecode *code)
{
    struct dc_shader shader;
    struct dc_findings findings;
    dc_findings_init(&findings);
    const bool is_readable = dc_check_container(code->bytes, code->size, "code", &shader, &findings);
    assert_findings(&findings, "", NULL);
    ck_assert(is_readable);
    return shader;
}

static void assert_resource(struct dc_declared_resource actual, struct dc_declared_resource expected)
{
    ck_assert_uint_eq(actual.dimension, expected.dimension);
    ck_assert_uint_eq(actual.return_type, expected.return_type);
    ck_assert_uint_eq(actual.sample_count, expected.sample_count);
    ck_assert_uint_eq(actual.uses, expected.uses);
    ck_assert_uint_eq(actual.stride, expected.stride);
}

#define DECLARED(kind, ...) ((struct dc_declared_resource){DC_DECLARED_##kind, __VA_ARGS__})

START_TEST(declarations_are_those_of_the_hlsl)
{
    const struct bytecode code = read_bytecode(SHADERS "declarations.cs_5_0.dxbc");
    const struct dc_program program = read_valid(&code).program;
    ck_assert_str_eq(dc_profile_name(&program).text, "cs_5_0");
    ck_assert_uint_eq(program.constant_buffer_mask, 1 << 13);
    ck_assert_uint_eq(program.constant_buffers[13].vectors, 5);
    ck_assert(program.constant_buffers[13].is_indexed);
    ck_assert_uint_eq(program.resources[0].sampler_mask, 1 << 2);
    ck_assert_uint_eq(program.sampler_mask, 1 << 2 | 1 << 15);
    ck_assert_uint_eq(program.comparison_sampler_mask, 1 << 15);
    ck_assert_uint_eq(program.resource_masks[0], 3 | 1ULL << 63);
    ck_assert_uint_eq(program.resource_masks[1], 1 | 1ULL << 36 | 1ULL << 63);
    ck_assert_uint_eq(program.uav_mask, 1 | 1 << 3 | 1 << 7);
    assert_resource(program.resources[0], DECLARED(TEXTURE2D, DC_RETURN_FLOAT, .uses = DC_USE_SAMPLE));
    assert_resource(program.resources[1],
                    DECLARED(TEXTURE2DARRAY, DC_RETURN_FLOAT, .uses = DC_USE_SAMPLE_COMPARISON));
    assert_resource(program.resources[63], DECLARED(TEXTURECUBE, DC_RETURN_FLOAT, .uses = DC_USE_GATHER));
    assert_resource(program.resources[64],
                    DECLARED(TEXTURE2DMS, DC_RETURN_SINT, .sample_count = 4, .uses = DC_USE_TYPED_LOAD));
    assert_resource(program.resources[100], DECLARED(STRUCTURED_BUFFER, .stride = 12, .uses = DC_USE_OTHER));
    assert_resource(program.resources[127], DECLARED(RAW_BUFFER, .uses = DC_USE_OTHER));
    assert_resource(program.uavs[0], DECLARED(TEXTURE2D, DC_RETURN_UINT, .uses = DC_USE_ATOMIC_ADD));
    assert_resource(program.uavs[3], DECLARED(TEXTURE3D, DC_RETURN_UNORM, .uses = DC_USE_TYPED_LOAD));
    ck_assert_mem_eq(program.thread_group, ((uint32_t[]){8, 4, 2}), sizeof(program.thread_group));
}
END_TEST

START_TEST(geometry_and_hull_shaders_give_their_primitives_and_signatures)
{
    struct bytecode code = read_bytecode(SHADERS "streams.gs_5_0.dxbc");
    struct dc_shader shader = read_valid(&code);
    ck_assert_uint_eq(shader.program.input_primitive, DC_PRIMITIVE_POINT);
    ck_assert_uint_eq(shader.program.output_topology, D3D_PRIMITIVE_TOPOLOGY_POINTLIST);
    ck_assert_uint_eq(dc_find_semantic(&shader.signatures[DC_SIGNATURE_OUTPUT], 1, "color", 0), 1);
    ck_assert_uint_eq(dc_find_semantic(&shader.signatures[DC_SIGNATURE_OUTPUT], 0, "color", 0), 2);

    code = read_bytecode(SHADERS "triangle.hs_5_0.dxbc");
    shader = read_valid(&code);
    ck_assert_uint_eq(shader.program.input_control_points, 3);
    ck_assert_uint_eq(shader.program.output_control_points, 3);
    ck_assert_uint_eq(shader.program.tessellator_domain, D3D_TESSELLATOR_DOMAIN_TRI);
    ck_assert_uint_eq(shader.program.tessellator_output, D3D_TESSELLATOR_OUTPUT_TRIANGLE_CW);
    ck_assert_uint_eq(
        dc_find_semantic(&shader.signatures[DC_SIGNATURE_PATCH_CONSTANT], 0, "SV_TessFactor", 2), 2);
}
END_TEST

START_TEST(signatures_with_minimum_precision_are_read)
{
    static const char *const tags[DC_SIGNATURE_KIND_COUNT] = {"ISG1", "OSG1", "PSG1"};
    const struct bytecode code =
        container_of((struct chunk[]){CHUNK(tags[_i], 1, 8, 2, 40, 5, 6, 1, 7, 0x0203, 4, 'A'), {0}});
    const struct dc_shader shader = read_valid(&code);
    ck_assert(!shader.has_program);
    ck_assert_uint_eq(shader.signatures[_i].count, 1);
    const struct dc_signature_element e = dc_signature_element(&shader.signatures[_i], 0);
    ck_assert_str_eq(e.name, "A");
    const uint32_t actual[] = {e.stream,         e.index, e.system_value,    e.component_type,
                               e.register_index, e.mask,  e.read_write_mask, e.min_precision};
    const uint32_t expected[COUNT_OF(actual)] = {2, 5, 6, 1, 7, 3, 2, 4};
    for (size_t i = 0; i < COUNT_OF(actual); i++)
        ck_assert_uint_eq(actual[i], expected[i]);
}
END_TEST

START_TEST(long_instructions_and_global_flags_are_read)
{
    /* clang-format off */
    const struct bytecode code = container_of((struct chunk[]){
        CHUNK("SHEX", 0x50, 21,
              0x0106106a,                      /* Global flags: doubles and both extensions. */
              0x00001835, 4, 0x03000059, 0,    /* Custom data that looks like a declaration. */
              0x80000092, 3, 0,                /* An interface, with its length in the second token. */
              0x0400009e, 0x0011e000, 63, 8,   /* A structured UAV in u63. */
              0x070000b2, 0x00100012, 0,       /* imm_atomic_alloc r0.x, */
              0x8011e000, 0x80000001, 1, 63),  /* u63, with two extended tokens. */
        CHUNK("SFI0", 0x200, 0), {0}});
    /* clang-format on */
    const struct dc_shader shader = read_valid(&code);
    ck_assert_uint_eq(shader.features, 0x261);
    ck_assert(shader.program.has_interfaces);
    ck_assert_uint_eq(shader.program.constant_buffer_mask, 0);
    assert_resource(shader.program.uavs[63], DECLARED(STRUCTURED_BUFFER, .stride = 8, .uses = DC_USE_APPEND));
}
END_TEST

#define IF_NZ 0x0304001f, 0x0010000a, 0
#define RETC_NZ 0x0304003f, 0x0010000a, 0
enum {
    ENDIF = 0x01000015,
    ENDLOOP,
    LOOP = 0x01000030,
    NOP = 0x0100003a,
    RET = 0x0100003e,
    HS_FORK_PHASE = 0x01000073
};

static const struct {
    uint32_t before[5];
    bool is_unconditional;
} control_flows[] = {
    {{IF_NZ, ENDIF, NOP}, true},
    {{IF_NZ, NOP, NOP}, false},
    {{IF_NZ, RET, ENDIF}, false},
    {{RETC_NZ, NOP, NOP}, false},
    {{LOOP, NOP, NOP, NOP, NOP}, false},
    {{LOOP, LOOP, ENDLOOP, ENDLOOP, NOP}, true},
    {{RET, HS_FORK_PHASE, NOP, NOP, NOP}, true},
};

START_TEST(a_use_is_conditional_in_a_branch_or_loop_and_after_an_early_return)
{
    const uint32_t *before = control_flows[_i].before;
    /* clang-format off */
    const struct bytecode code = container_of((struct chunk[]){
        CHUNK("SHEX", 0x50, 17, before[0], before[1], before[2], before[3], before[4],
              0x0a000045, 0x001000f2, 0,          /* sample r0, */
              0x00208e46, 1, 6,                   /* cb1[6], */
              0x00107e46, 2, 0x00106000, 3),      /* t2, s3 */
        {0}});
    /* clang-format on */
    const struct dc_program program = read_valid(&code).program;
    const bool is_unconditional = control_flows[_i].is_unconditional;
    ck_assert_uint_eq(program.resources[2].uses, DC_USE_SAMPLE);
    ck_assert_uint_eq(program.constant_buffers[1].read_vectors, 7);
    ck_assert_uint_eq(program.resources[2].unconditional_uses, is_unconditional ? DC_USE_SAMPLE : 0);
    ck_assert_uint_eq(program.unconditional_sampler_mask, is_unconditional ? 1 << 3 : 0);
    ck_assert_uint_eq(program.constant_buffers[1].unconditional_vectors, is_unconditional ? 7 : 0);
}
END_TEST

static const struct {
    uint32_t tokens[8]; /* After the header of the program. */
    size_t count;
    const char *words;
} broken_programs[] = {
    {{0}, 1, "impossible length"},
    {{0x0900003e}, 1, "impossible length"},
    {{0x35, 1}, 2, "impossible length"},
    {{0x04000059, 0x00208e46, 14, 1}, 4, "invalid operand"},       /* cb14 */
    {{0x0300005a, 0x00106000, 16}, 3, "invalid operand"},          /* s16 */
    {{0x04001858, 0x00107000, 128, 0x5555}, 4, "invalid operand"}, /* t128 */
    {{0x04000058, 0x00107000, 0, 0x5555}, 4, "invalid operand"},   /* No dimension. */
    {{0x0300009d, 0x0011e000, 64}, 3, "invalid operand"},          /* u64 */
    {{0x02000045, 0x00107000}, 2, "invalid operand"},              /* The index is cut off. */
    {{0x08000045, 0x900000, 0x900000, 0x900000, 0x900000, 0x900000, 0x900000, 0},
     8,
     "invalid operand"}, /* Too deep. */
};

START_TEST(a_broken_program_is_refused)
{
    uint32_t tokens[10] = {0x50, 2 + (uint32_t)broken_programs[_i].count};
    memcpy(tokens + 2, broken_programs[_i].tokens, sizeof(broken_programs[_i].tokens));
    const struct bytecode code = container_of((struct chunk[]){{"SHEX", tokens, sizeof(tokens)}, {0}});
    struct dc_shader shader;
    struct dc_findings findings;
    dc_findings_init(&findings);
    ck_assert(!dc_check_container(code.bytes, code.size, "code", &shader, &findings));
    assert_findings(&findings, "bytecode.malformed", broken_programs[_i].words);
}
END_TEST

static void assert_shader_findings(const struct chunk *chunks, struct dc_device_facts device,
                                   const char *rules)
{
    const struct bytecode code = container_of(chunks);
    const struct dc_shader shader = read_valid(&code);
    struct dc_findings findings;
    dc_findings_init(&findings);
    dc_check_shader(&device, 0, shader.program.stage, &shader, &findings);
    assert_findings(&findings, rules, NULL);
}

/* No case can show these, since vkd3d does not write such shaders. */
START_TEST(feature_levels_below_11_0_take_their_own_shaders)
{
    const struct chunk empty = CHUNK("SHDR", 0x40, 2);
    assert_shader_findings((struct chunk[]){CHUNK("Aon9", 0), empty, {0}},
                           plain_device(FEATURE_LEVEL(9_1), 0), "");
    assert_shader_findings((struct chunk[]){empty, {0}}, plain_device(FEATURE_LEVEL(9_3), 0),
                           "bytecode.model");

    const struct dc_device_facts device = {AT(10_0), .has_raw_and_structured_buffers = true};
    assert_shader_findings((struct chunk[]){CHUNK("SHEX", 0x50040, 5, 0x0300009d, 0x0011e000, 0), {0}},
                           device, "");
    assert_shader_findings((struct chunk[]){CHUNK("SHEX", 0x50040, 5, 0x0300009d, 0x0011e000, 1), {0}},
                           device, "bytecode.uav");
    assert_shader_findings((struct chunk[]){CHUNK("SHEX", 0x40, 5, 0x0300009d, 0x0011e000, 0), {0}}, device,
                           "bytecode.uav");
}
END_TEST

static void damage(struct bytecode *code, uint64_t *seed)
{
    static const uint32_t extremes[] = {0, 1, 0x7fffffff, 0x80000000, 0xfffffff8, 0xffffffff};
    uint8_t *word = code->bytes + sizeof(uint32_t) * random_below(seed, (uint32_t)code->size / 4);
    const uint32_t choices[] = {extremes[random_below(seed, COUNT_OF(extremes))],
                                (uint32_t)code->size - random_below(seed, 16),
                                dc_dxbc_word(word) ^ 1U << random_below(seed, 32)};
    memcpy(word, &choices[random_below(seed, COUNT_OF(choices))], sizeof(uint32_t));
}

/* The copy has the exact size and an odd address, so that the sanitizers see any stray or unaligned read. */
static bool copy_is_handled(const uint8_t *bytes, size_t size)
{
    char *copy = malloc(size + 1);
    memcpy(copy + 1, bytes, size);
    const bool is_handled = bytecode_is_handled(copy + 1, size);
    free(copy);
    return is_handled;
}

START_TEST(every_shader_is_read_and_no_damage_leads_the_reader_astray)
{
    uint64_t seed = 1;
    glob_t files;
    ck_assert_int_eq(glob(SHADERS "*.dxbc", 0, NULL, &files), 0);
    for (size_t i = 0; i < files.gl_pathc; i++) {
        const struct bytecode original = read_bytecode(files.gl_pathv[i]);
        const struct dc_shader shader = read_valid(&original);
        assert_contains(files.gl_pathv[i], dc_profile_name(&shader.program).text);
        for (unsigned round = 0; round < 500; round++) {
            struct bytecode code = original;
            for (uint32_t count = 1 + random_below(&seed, 3); count--;)
                damage(&code, &seed);
            if (round % 8 == 0)
                code.size = random_below(&seed, (uint32_t)code.size);
            if (!copy_is_handled(code.bytes, code.size))
                ck_abort_msg("%s, round %u", files.gl_pathv[i], round);
        }
    }
    globfree(&files);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_use_is_conditional_in_a_branch_or_loop_and_after_an_early_return, 0,
                        COUNT_OF(control_flows));
    tcase_add_test(tests, declarations_are_those_of_the_hlsl);
    tcase_add_test(tests, geometry_and_hull_shaders_give_their_primitives_and_signatures);
    tcase_add_loop_test(tests, signatures_with_minimum_precision_are_read, 0, DC_SIGNATURE_KIND_COUNT);
    tcase_add_test(tests, long_instructions_and_global_flags_are_read);
    tcase_add_loop_test(tests, a_broken_program_is_refused, 0, COUNT_OF(broken_programs));
    tcase_add_test(tests, feature_levels_below_11_0_take_their_own_shaders);
    tcase_add_test(tests, every_shader_is_read_and_no_damage_leads_the_reader_astray);
}
