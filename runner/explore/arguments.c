/* The random choices that several kinds of operation share. */
#include "runner/explore/writer.h"

struct span choose_span(struct case_writer *writer, UINT size)
{
    const bool is_whole = random_one_in(&writer->random, 2);
    const UINT count = 1 + choose_below(writer, size);
    const UINT first = choose_below(writer, size - count + 1);
    return is_whole ? (struct span){0, size} : (struct span){first, count};
}

D3D11_BOX whole_box(const struct dc_resource_facts *resource, UINT subresource)
{
    const UINT mip = subresource % resource->mip_levels;
    return (D3D11_BOX){.right = dc_mip_size(resource->width, mip),
                       .bottom = dc_mip_size(resource->height, mip),
                       .back = dc_mip_size(resource->depth, mip)};
}

D3D11_BOX choose_box(struct case_writer *writer, D3D11_BOX within)
{
    const struct span x = choose_span(writer, within.right);
    const struct span y = choose_span(writer, within.bottom);
    const struct span z = choose_span(writer, within.back);
    return (D3D11_BOX){x.first, y.first, z.first, x.first + x.count, y.first + y.count, z.first + z.count};
}

D3D11_BOX smaller_box(D3D11_BOX a, D3D11_BOX b)
{
    return (D3D11_BOX){.right = a.right < b.right ? a.right : b.right,
                       .bottom = a.bottom < b.bottom ? a.bottom : b.bottom,
                       .back = a.back < b.back ? a.back : b.back};
}

const char *box_text(struct case_writer *writer, D3D11_BOX box)
{
    const char *rows =
        box.bottom > 1 ? writer_string(writer, ", 'top': %u, 'bottom': %u", box.top, box.bottom) : "";
    const char *layers =
        box.back > 1 ? writer_string(writer, ", 'front': %u, 'back': %u", box.front, box.back) : "";
    return writer_string(writer, "{'left': %u, 'right': %u%s%s}", box.left, box.right, rows, layers);
}

enum resource_id choose_resource(struct case_writer *writer, uint32_t candidates)
{
    candidates &= writer->plan->resources;
    return candidates ? (enum resource_id)random_bit(&writer->random, candidates) : RESOURCE_COUNT;
}

UINT choose_subresource(struct case_writer *writer, const struct dc_resource_facts *resource)
{
    const UINT index = choose_below(writer, resource->mip_levels * resource->array_size);
    return random_one_in(&writer->random, 3) ? 0 : index;
}

DXGI_FORMAT choose_format(struct case_writer *writer, bool allows_integer)
{
    const struct format_set *set = writer->formats;
    const DXGI_FORMAT formats[] = {set->linear, set->srgb, allows_integer ? set->integer : set->linear};
    const DXGI_FORMAT format = formats[choose_below(writer, COUNT_OF(formats))];
    return format != DXGI_FORMAT_UNKNOWN ? format : set->linear;
}

const char *choose_color(struct case_writer *writer, DXGI_FORMAT format)
{
    /* In 64ths. Floats hold them exactly, and they lie close to sRGB codes, so that rounding is not what
     * fails. */
    static const UINT shares[] = {21, 33, 37, 43, 44, 59};
    /* Hardware often has a fast clear for colours that have only zeros and ones. */
    const bool is_simple = random_one_in(&writer->random, 4);
    double values[4];
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        const UINT share =
            is_simple ? 64 * choose_below(writer, 2) : shares[choose_below(writer, COUNT_OF(shares))];
        const UINT max_code = (1u << dc_format(format)->channels[i].bits % 32) - 1;
        const UINT code = max_code * share / 64;
        values[i] = dc_format_is_integer(dc_format(format)) ? code : share / 64.0;
    }
    return writer_string(writer, "[%g, %g, %g, %g]", values[0], values[1], values[2], values[3]);
}

const char *choose_data(struct case_writer *writer)
{
    return writer_string(writer, "{'finite_noise': %u}", 1000 + choose_below(writer, 9000));
}

void note_read(struct case_writer *writer, enum resource_id source, UINT end)
{
    struct context_record *context = present_context(writer);
    if (source == DYNAMIC_BUFFER && end > context->first_unread_byte)
        context->first_unread_byte = end;
}
