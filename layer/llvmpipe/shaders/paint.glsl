// Shades a sample and merges it into the targets, which OpenGL cannot do for raw texels.
flat in vec4 value;
layout(location = 0) inout uvec4 target;
layout(location = 1) inout uvec4 depth;

uniform Format depth_format;
uniform uint depth_passes; // One bit each for less, equal and greater.
uniform bool depth_written;

vec4 load_sample()
{
    return decode(texelFetch(source, ivec3(gl_FragCoord.xy, value.x), 0), source_format);
}

void main()
{
    if (DEPTH_TESTED) {
        // Depths are not negative, so their codes are in the same order as their values.
        uvec4 new_depth = encode(gl_FragCoord.zzzz, depth_format, depth);
        uint new_code = new_depth.r & depth_format.masks.r, old_code = depth.r & depth_format.masks.r;
        if ((depth_passes & (new_code < old_code ? 1u : new_code == old_code ? 2u : 4u)) == 0)
            discard;
        depth = depth_written ? new_depth : depth;
    }
    target = encode(LOADS_SAMPLE ? load_sample() : value, target_format, target);
}
