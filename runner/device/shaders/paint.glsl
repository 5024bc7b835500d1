// Shades a sample and merges it into the targets, which OpenGL cannot do for raw texels. program.c defines
// the constants in capitals.
flat in vec4 value;
layout(location = 0) inout uvec4 target;
layout(location = 1) inout uvec4 depth;

uniform Format depth_format;
uniform uint depth_passes; // One bit each for less, equal and greater.
uniform bool depth_written;
uniform uint write_mask;
uniform uvec2 source_blend, target_blend; // The D3D11_BLEND of colour and of alpha.

uvec4 replace_bits(uvec4 old, uvec4 new, uvec4 mask)
{
    return old & ~mask | new & mask;
}

void test_depth()
{
    // Depths are not negative, so their codes are in the same order as their values.
    uint new = encode(gl_FragCoord.zzzz, depth_format).r, old = depth.r & depth_format.masks.r;
    if ((depth_passes & (new < old ? 1u : new == old ? 2u : 4u)) == 0)
        discard;
    if (depth_written)
        depth = replace_bits(depth, uvec4(new), depth_format.masks);
}

vec4 blend(vec4 new, vec4 old)
{
    if (target_format.is_normalized)
        new = clamp(new, target_format.is_signed ? -1 : 0, 1);
    vec4 factors[] = {vec4(0), vec4(1), new, 1 - new, new.aaaa, 1 - new.aaaa, old.aaaa, 1 - old.aaaa, old, 1 - old};
    return new * vec4(factors[source_blend.x - 1].rgb, factors[source_blend.y - 1].a) +
           old * vec4(factors[target_blend.x - 1].rgb, factors[target_blend.y - 1].a);
}

void main()
{
    vec4 color = value;
    if (LOADS_SAMPLE)
        color = decode(texelFetch(source, ivec3(gl_FragCoord.xy, value.x), 0), source_format);
    if (DEPTH_TESTED)
        test_depth();
    if (BLENDED)
        color = blend(color, decode(target, target_format));
    uvec4 written = target_format.masks * (uvec4(write_mask) >> uvec4(0, 1, 2, 3) & 1);
    target = replace_bits(target, encode(color, target_format), place(written, target_format));
}
