#include "runner/device/program.h"

#include "layer/platform/language.h"
#include "shader_sources.h"

#include <stdio.h>

static GLuint current;

/* An error in a shader reaches the context's debug callback. */
static void attach(GLuint program, GLenum stage, GLsizei count, const char *const *sources)
{
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, count, sources, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

static void use(GLuint *program, const char *constants, const char *body)
{
    if (!*program) {
        *program = glCreateProgram();
        attach(*program, GL_VERTEX_SHADER, 1, (const char *[]){vertex_glsl});
        attach(*program, GL_FRAGMENT_SHADER, 3, (const char *[]){texel_glsl, constants, body});
        glLinkProgram(*program);
    }
    current = *program;
    glUseProgram(current);
}

void builtin_program_use_reduce(void)
{
    static GLuint program;
    use(&program, "", reduce_glsl);
}

void builtin_program_use_paint(bool loads_sample, bool depth_tested, bool blended)
{
    static GLuint programs[2][2][2];
    char constants[96];
    snprintf(constants, sizeof constants,
             "const bool LOADS_SAMPLE = bool(%d), DEPTH_TESTED = bool(%d), BLENDED = bool(%d);\n",
             loads_sample, depth_tested, blended);
    use(&programs[loads_sample][depth_tested][blended], constants, paint_glsl);
}

GLint builtin_program_uniform(const char *name)
{
    return glGetUniformLocation(current, name);
}

static GLint member(const char *structure, const char *name)
{
    char path[64];
    snprintf(path, sizeof path, "%s.%s", structure, name);
    return builtin_program_uniform(path);
}

void builtin_program_set_format(const char *name, const struct dc_format *format)
{
    GLuint bits[4], shifts[4], masks[4];
    for (size_t i = 0; i < COUNT_OF(bits); i++) {
        bits[i] = format->channels[i].bits;
        shifts[i] = format->channels[i].shift;
        masks[i] = (GLuint)((1ULL << bits[i]) - 1);
    }
    bool is_float = format->type == DC_TYPE_FLOAT;
    glUniform4uiv(member(name, "bits"), 1, bits);
    glUniform4uiv(member(name, "shifts"), 1, shifts);
    glUniform4uiv(member(name, "masks"), 1, masks);
    glUniform1i(member(name, "is_float"), is_float && bits[0] == 32);
    glUniform1i(member(name, "is_small_float"), is_float && bits[0] < 32);
    glUniform1i(member(name, "is_signed"),
                format->type == DC_TYPE_SNORM || format->type == DC_TYPE_SINT || (is_float && bits[0] >= 16));
    glUniform1i(member(name, "is_normalized"), !is_float && !dc_format_is_integer(format));
    glUniform1i(member(name, "is_srgb"), format->type == DC_TYPE_SRGB);
}
