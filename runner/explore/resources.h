/* The resources that a sequence can use, and their descriptions. */
#ifndef RUNNER_EXPLORE_RESOURCES_H
#define RUNNER_EXPLORE_RESOURCES_H

#include "layer/rules/facts.h"

enum resource_id {
    TEXTURE_A,
    TEXTURE_B,
    TEXTURE_C, /* Of another size. */
    STAGING_TEXTURE,
    DYNAMIC_TEXTURE,
    VOLUME_A,
    VOLUME_B,
    SAMPLES_A,
    SAMPLES_B,
    DEPTH_A,
    DEPTH_B,
    BUFFER_A,
    BUFFER_B,
    STREAM_BUFFER, /* For stream output, which excludes unordered access. */
    STAGING_BUFFER,
    DYNAMIC_BUFFER,
    CONSTANTS,
    DYNAMIC_CONSTANTS,
    RESOURCE_COUNT
};

#define RESOURCE_BIT(id) (1u << (id))

/* Sets of resources. */
enum {
    TEXTURES = RESOURCE_BIT(TEXTURE_A) | RESOURCE_BIT(TEXTURE_B) | RESOURCE_BIT(TEXTURE_C),
    VOLUMES = RESOURCE_BIT(VOLUME_A) | RESOURCE_BIT(VOLUME_B),
    MULTISAMPLED = RESOURCE_BIT(SAMPLES_A) | RESOURCE_BIT(SAMPLES_B),
    DEPTHS = RESOURCE_BIT(DEPTH_A) | RESOURCE_BIT(DEPTH_B),
    BUFFERS = RESOURCE_BIT(BUFFER_A) | RESOURCE_BIT(BUFFER_B),
    SHADER_BUFFERS = BUFFERS | RESOURCE_BIT(STREAM_BUFFER),
    CONSTANT_BUFFERS = RESOURCE_BIT(CONSTANTS) | RESOURCE_BIT(DYNAMIC_CONSTANTS),
    STAGING = RESOURCE_BIT(STAGING_TEXTURE) | RESOURCE_BIT(STAGING_BUFFER),
    DYNAMIC = RESOURCE_BIT(DYNAMIC_TEXTURE) | RESOURCE_BIT(DYNAMIC_BUFFER) | RESOURCE_BIT(DYNAMIC_CONSTANTS),
    ALL_RESOURCES = RESOURCE_BIT(RESOURCE_COUNT) - 1,
};

enum {
    BUFFER_BYTES = 256,
    PLAIN_FORMATS = 0, /* The index of the set that every driver is most likely to get right. */
};

/*
 * The formats of one sequence. All views of a set order their codes alike, so that what one writes within a
 * tolerance can be read through another.
 */
struct format_set {
    DXGI_FORMAT color; /* Of the resources. */
    DXGI_FORMAT depth;
    /* Of the views. The last two are UNKNOWN if the family lacks them. */
    DXGI_FORMAT linear, srgb, integer;
    bool lacks_unordered_access;
};

extern const struct format_set format_sets[];
extern const unsigned format_set_count;

/* What the descriptions of one sequence's resources follow from. */
struct resource_plan {
    uint32_t resources; /* The set that operations choose from. */
    unsigned format_set;
    UINT width, height, mip_levels, array_size;
};

struct resource_plan plan_resources(uint64_t *random);
struct dc_resource_facts describe_resource(const struct resource_plan *plan, enum resource_id id);

/* In the case: "texture-a". */
const char *resource_name(enum resource_id id);

/* The same for resources that are alike: "a 3D texture". */
const char *resource_noun(enum resource_id id);

#endif
