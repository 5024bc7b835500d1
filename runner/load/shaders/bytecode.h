/*
 * The value of a bytecode parameter: literal data, a shader's file name, or an object that names the file and
 * says how to damage it.
 */
#ifndef RUNNER_LOAD_SHADERS_BYTECODE_H
#define RUNNER_LOAD_SHADERS_BYTECODE_H

#include "runner/load/decoder.h"

/*
 * The loader turns each named shader into an object, and embeds the file under one of the last two keys. A
 * worker therefore opens no file, and a run's digest of its cases covers their shaders.
 */
#define SHADER_NAME_KEY "shader"
#define EMBEDDED_DXBC_KEY "embedded_dxbc" /* In hexadecimal. */
#define EMBEDDED_HLSL_KEY "embedded_hlsl" /* The source of a shader that has no DXBC file. */

/* The keys that a case can write in that object. */
extern const struct field shader_fields[];

/* Whether this member of a step is a bytecode parameter that names a shader. */
bool names_shader(const cJSON *member);

/* Gives no bytes for a shader whose HLSL has not been compiled yet. */
bool decode_bytecode(struct decoder *decoder, const struct field *field, const cJSON *value, char *memory);

/* The value for EMBEDDED_DXBC_KEY. The caller frees it. */
char *bytecode_as_hex(const void *bytecode, size_t size);

/* "ps_5_0" for "blur.ps_5_0.hlsl", or NULL if the name has no profile. The caller frees it. */
char *shader_profile(const char *name);

#endif
