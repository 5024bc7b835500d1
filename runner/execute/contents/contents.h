/* The subresources that a step selects, with the texels that they are remembered to hold and those read back.
 */
#ifndef RUNNER_EXECUTE_CONTENTS_CONTENTS_H
#define RUNNER_EXECUTE_CONTENTS_CONTENTS_H

#include "runner/execute/contents/transfer.h"
#include "runner/execute/resources/objects.h"
#include "runner/judge/content.h"

/* A range of mips or slices. A step that gives only `first` means that one, and one that gives neither means
 * all. */
struct span {
    UINT first, count;
    bool has_first;
};

struct selection {
    struct object *texture;
    DXGI_FORMAT format; /* UNKNOWN for the texture's own. */
    struct span mips, slices;
};

/* For arguments that start with a struct selection. */
/* clang-format off */
#define SELECTION_FIELDS(verb) \
    {(verb), MEMBER(struct selection, texture), FIELD_OBJECT, .required = true, .object_kind = &texture_kind}, \
    {NAMED(struct selection, format), .kind = FIELD_FORMAT}, \
    {"level", MEMBER(struct selection, mips.first), .count_at = MEMBER(struct selection, mips.has_first)}, \
    {"levels", MEMBER(struct selection, mips.count), .min = 1}, \
    {"slice", MEMBER(struct selection, slices.first), .count_at = MEMBER(struct selection, slices.has_first)}, \
    {"slices", MEMBER(struct selection, slices.count), .min = 1}
/* clang-format on */

struct contents {
    struct execution *execution;
    struct selection selection; /* With exact counts. */
    const struct dc_resource_facts *description;
    const struct dc_format *format;
    uint8_t **remembered;         /* By subresource index; NULL where unknown. The texture owns it. */
    struct texture_bytes present; /* Only after contents_read(). */
};

/* False if a predicate is set, which ends the case. */
bool can_move_texels(struct execution *execution);

/* Both report the cause and return false if the step cannot go on. After a read, free `present`. */
bool contents_open(struct execution *execution, const struct selection *selection, struct contents *contents);
bool contents_read(struct execution *execution, const struct selection *selection, struct contents *contents);

bool is_selected(const struct contents *contents, UINT index);

/* `bytes` may be NULL. */
struct image subresource_image(const struct contents *contents, UINT index, uint8_t *bytes);

static inline struct image present_image(const struct contents *contents, UINT index)
{
    return subresource_image(contents, index, contents->present.subresources[index]);
}

/* Whether the subresource is remembered and differs now. */
bool has_changed(const struct contents *contents, UINT index, struct wrong_texel *wrong);

struct texel_mismatch {
    const struct dc_rule *rule; /* NULL for the step's. */
    const char *cause;
    const char *reason; /* Follows the accepted range: "as before". */
    UINT index;
    struct wrong_texel wrong;
    const struct image *expected;
};

void report_texel_mismatch(const struct contents *contents, const struct texel_mismatch *mismatch);

/* Reports a mismatch if has_changed(), and returns whether it did. */
bool report_if_changed(const struct contents *contents, UINT index, const struct dc_rule *rule,
                       const char *cause);

/* Reports the first selected subresource that has changed. */
void check_unchanged(const struct contents *contents);

#endif
