#include "runner/execute/contents/round_trip.h"

#include "runner/base/memory.h"
#include "runner/base/text.h"
#include "runner/execute/contents/transfer.h"
#include "runner/judge/content.h"
#include "runner/judge/content_pattern.h"

#include <stdlib.h>

enum upload {
    BY_UPDATE_SUBRESOURCE,
    BY_INITIAL_DATA
};

/* The first texel that came back changed. */
struct round_trip_mismatch {
    UINT index;
    struct wrong_texel wrong;
    struct texture_bytes returned;
};

static struct image image_of(const struct texture_bytes *bytes, UINT index)
{
    const struct subresource at = subresource_at(&bytes->description, index);
    return (struct image){dc_format(bytes->description.format), at.width, at.height, at.depth,
                          bytes->subresources[index]};
}

/* Windows need not read these back at feature levels 9_x: see transfer.h. */
static bool must_be_readable(const struct execution *execution, const struct dc_resource_facts *texture)
{
    return execution_device(execution)->request.feature_level >= D3D_FEATURE_LEVEL_10_0 ||
           (texture->dimension != D3D11_RESOURCE_DIMENSION_TEXTURE3D &&
            texture->bind_flags != D3D11_BIND_SHADER_RESOURCE);
}

static struct texture_bytes make_noise(struct dc_resource_facts description)
{
    description.usage = D3D11_USAGE_DEFAULT;
    description.cpu_access_flags = 0;
    const struct texture_bytes noise = allocate_texture_bytes(&description);
    const struct pattern pattern = {.kind = PATTERN_NOISE, .from = -1, .to = 1, .block = 1};
    for (UINT index = 0; index < subresource_count(&description); index++) {
        const struct image image = image_of(&noise, index);
        pattern_paint(&pattern, index, &image);
    }
    return noise;
}

/* NULL if the device refuses the texture. */
static ID3D11Resource *upload(struct execution *execution, const struct texture_bytes *noise, enum upload how)
{
    const UINT count = subresource_count(&noise->description);
    D3D11_SUBRESOURCE_DATA *data = allocate(count, sizeof(*data));
    for (UINT index = 0; index < count; index++) {
        const struct subresource at = subresource_at(&noise->description, index);
        data[index] = (D3D11_SUBRESOURCE_DATA){noise->subresources[index], (UINT)at.row_size,
                                               (UINT)(at.row_size * at.rows)};
    }
    ID3D11Resource *texture = NULL;
    const HRESULT result = create_texture(execution_device(execution)->d3d11, &noise->description,
                                          how == BY_INITIAL_DATA ? data : NULL, &texture);
    free(data);
    if (FAILED(result))
        return NULL;
    for (UINT index = 0; texture && how == BY_UPDATE_SUBRESOURCE && index < count; index++)
        write_subresource(execution, texture, index, noise->subresources[index]);
    return texture;
}

/* If it returns true, free mismatch->returned. */
static bool find_round_trip_mismatch(struct execution *execution, const struct texture_bytes *noise,
                                     enum upload how, struct round_trip_mismatch *mismatch)
{
    ID3D11Resource *texture = upload(execution, noise, how);
    const bool read = texture && read_texture(execution, texture, &mismatch->returned);
    dc_release(texture);
    if (!read)
        return false;
    for (mismatch->index = 0; mismatch->index < subresource_count(&noise->description); mismatch->index++) {
        const struct image sent = image_of(noise, mismatch->index);
        const struct image returned = image_of(&mismatch->returned, mismatch->index);
        if (find_change(&sent, &returned, &mismatch->wrong))
            return true;
    }
    free_texture_bytes(&mismatch->returned);
    return false;
}

static void report(struct execution *execution, const char *cause, const struct texture_bytes *noise,
                   const struct round_trip_mismatch *mismatch)
{
    const struct subresource at = subresource_at(&noise->description, mismatch->index);
    const struct image sent = image_of(noise, mismatch->index);
    const struct image returned = image_of(&mismatch->returned, mismatch->index);
    const struct place place = mismatch->wrong.place;
    char *subresource = format_string("mip %u, slice %u", at.mip, at.slice);
    char *actual = format_string("another value in texel (%u, %u, %u) of %s, whose rows have %zu bytes",
                                 place.x, place.y, place.z, subresource, at.row_size);
    execution_diverged(execution,
                       &(struct mismatch){
                           .rule = dc_rule(DC_RULE_API_TRANSFER),
                           .cause = cause,
                           .expected = "the noise that was just written to a texture like the case's",
                           .actual = actual,
                           .evidence = evidence_of_images(subresource, &sent, &returned, place),
                           .expected_image = &sent,
                           .actual_image = &returned,
                       });
    free(actual);
    free(subresource);
}

bool transfer_is_broken(struct execution *execution, const struct transfer *transfer)
{
    const struct dc_resource_facts *description = &transfer->description;
    const struct dc_format *format = dc_format(description->format);
    /* Noise is no valid depth, and a driver need not keep the unused bits beside stencil. */
    if (format->kind != DC_KIND_COLOR || dc_format_has_stencil(format) ||
        description->bind_flags & D3D11_BIND_DEPTH_STENCIL || !must_be_readable(execution, description))
        return false;

    struct texture_bytes noise = make_noise(*description);
    struct round_trip_mismatch updated, created;
    bool is_broken = false;
    if (find_round_trip_mismatch(execution, &noise, BY_UPDATE_SUBRESOURCE, &updated)) {
        if (find_round_trip_mismatch(execution, &noise, BY_INITIAL_DATA, &created)) {
            is_broken = true;
            report(execution, "texels do not read back as written, by UpdateSubresource or as initial data",
                   &noise, &created);
            free_texture_bytes(&created.returned);
        } else if (transfer->was_written) {
            is_broken = true;
            report(execution, "UpdateSubresource does not store the texels that it is given", &noise,
                   &updated);
        }
        free_texture_bytes(&updated.returned);
    }
    free_texture_bytes(&noise);
    return is_broken;
}
