/* Writes values into the struct that is being decoded, and defaults for the fields that a case leaves out. */
#ifndef RUNNER_LOAD_STORE_H
#define RUNNER_LOAD_STORE_H

#include "runner/load/decoder.h"

/* Stores the field's `default_value`. */
void store_default(struct decoder *decoder, const struct field *field, char *memory);

/* Copies the member that `default_from` names, so that member must have its value by now. */
void copy_default(const struct field *field, char *memory);

void store_real(char *memory, struct member member, double real);
void store_pointer(char *memory, struct member member, const void *pointer);

/* Points the field at `count` zeroed items, which last as long as the decoder's allocations. Never NULL. */
char *allocate_items(struct decoder *decoder, const struct field *field, size_t count, char *memory);

#endif
