#include "layer/rules/pitches.h"

/* The bytes from the start of the first of `count` items to the end of the last. */
static uint64_t span(uint64_t count, UINT pitch, uint64_t item_bytes)
{
    return (count - 1) * pitch + item_bytes;
}

struct dc_pitch_overlap dc_pitch_overlap(const struct dc_image_pitches *image)
{
    const struct dc_pitch_overlap none = {0};
    const struct dc_format *format = dc_format(image->format);
    if (!format || format->id == DXGI_FORMAT_420_OPAQUE) /* Only the driver knows that one's layout. */
        return none;
    const UINT row_count = dc_format_row_count(format, image->height);
    const uint64_t row_bytes = dc_format_row_bytes(format, image->width);
    if (row_count > 1 && image->row_pitch < row_bytes)
        return (struct dc_pitch_overlap){.row_bytes = row_bytes};
    if (image->depth <= 1 || !row_count)
        return none;

    /* Slices may also lie side by side in one wide image, as those of a colour lookup table often do. */
    const bool side_by_side = image->depth_pitch >= row_bytes &&
                              image->row_pitch >= span(image->depth, image->depth_pitch, row_bytes);
    const uint64_t slice_bytes = span(row_count, image->row_pitch, row_bytes);
    return image->depth_pitch < slice_bytes && !side_by_side
               ? (struct dc_pitch_overlap){.slice_bytes = slice_bytes}
               : none;
}
