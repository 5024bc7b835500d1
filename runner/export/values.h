/* Writes decoded values as C, by their field tables. The strings last as long as the program. */
#ifndef RUNNER_EXPORT_VALUES_H
#define RUNNER_EXPORT_VALUES_H

#include "runner/export/program.h"

/* An answer is not known until the program runs. Its object holds this stand-in, which Quality prints by
 * name. */
uint32_t answer_stand_in(const struct program *program, const struct object *answer);

const char *number_text(struct program *program, const struct field *field, uint64_t number);
const char *format_text(struct program *program, DXGI_FORMAT format);
const char *flags_text(struct program *program, const struct dc_constants *constants, uint64_t flags);

/* The shortest text that gives the same number again. */
const char *double_text(struct program *program, double value);
const char *float_text(struct program *program, float value);

/* An expression, or an initialiser on one line. `memory` is the struct that the field is in. */
const char *value_text(struct program *program, const struct field *field, const void *memory);

/* Emits `DECLARATION = {...};`, with a line for each member if they do not fit on one. */
void emit_struct(struct program *program, const char *declaration, const struct field *field,
                 const void *memory);

/* The same for a list of initialisers. */
void emit_list(struct program *program, const char *declaration, const char *const *items, size_t count);

/* The running step's own arguments, by key. */
const struct field *argument_field(const struct program *program, const char *key);
const void *argument_memory(const struct program *program, const char *key);
uint32_t argument_number(const struct program *program, const char *key);
double argument_double(const struct program *program, const char *key);
struct object *argument_object(const struct program *program, const char *key);
const char *argument_word(const struct program *program, const char *key);
const char *argument_text(struct program *program, const char *key);

/* The length of a list, or for another kind whether the step gives it. The field must have `count_at`. */
uint32_t argument_count(const struct program *program, const char *key);

#endif
