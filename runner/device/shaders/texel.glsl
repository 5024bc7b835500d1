// Starts every fragment shader: the conversions of the D3D11.3 Functional Specification, 3.2.
#version 450
#extension GL_EXT_shader_framebuffer_fetch : require

struct Format {
    uvec4 bits, shifts, masks; // Of red, green, blue and alpha. An absent channel has no bits.
    bool is_float, is_small_float, is_signed, is_normalized, is_srgb;
};

uniform usampler2DArray source;
uniform Format source_format, target_format;

// The 11- and 10-bit floats are 16-bit ones without the sign and the lowest bits.
uvec4 bits_dropped_from_half(Format format)
{
    return 15 - min(format.bits, 15);
}

vec4 decode_small_floats(uvec4 codes, Format format)
{
    uvec4 halves = codes << bits_dropped_from_half(format);
    return vec4(unpackHalf2x16(halves.r | halves.g << 16), unpackHalf2x16(halves.b | halves.a << 16));
}

// Rounds toward zero, which packHalf2x16 does not.
uvec4 encode_small_floats(vec4 values, Format format)
{
    const uint infinity = 0x7f800000, half_infinity = 0x7c00, half_nan = 0x7fff;
    uvec4 signs = floatBitsToUint(values) >> 31, magnitudes = floatBitsToUint(values) << 1 >> 1;
    uvec4 halves = min((magnitudes >> 13) - ((127 - 15) << 10), half_infinity - 1);
    halves = mix(halves, uvec4(abs(values) * exp2(24.0)), lessThan(magnitudes, uvec4((127 - 14) << 23)));
    halves = mix(halves, uvec4(half_infinity), equal(magnitudes, uvec4(infinity)));
    halves = format.is_signed ? halves | signs << 15 : halves * (1 - signs);
    halves = mix(halves, uvec4(half_nan), greaterThan(magnitudes, uvec4(infinity)));
    return halves >> bits_dropped_from_half(format);
}

vec4 largest_codes(Format format)
{
    const uint largest_exact_float = 0xffffff00;
    return vec4(min(format.masks, largest_exact_float) >> uint(format.is_signed));
}

vec4 decode_integers(uvec4 codes, Format format)
{
    uvec4 spare = 32 - format.bits;
    vec4 values = format.is_signed ? vec4(ivec4(codes << spare) >> spare) : vec4(codes);
    if (format.is_normalized)
        values = max(values / largest_codes(format), -1);
    if (format.is_srgb)
        values.rgb = mix(pow((values.rgb + 0.055) / 1.055, vec3(2.4)), values.rgb / 12.92,
                         lessThanEqual(values.rgb, vec3(0.04045)));
    return values;
}

uvec4 encode_integers(vec4 values, Format format)
{
    values = mix(values, vec4(0), isnan(values));
    if (format.is_normalized)
        values = clamp(values, -1, 1);
    if (format.is_srgb)
        values.rgb = mix(1.055 * pow(values.rgb, vec3(1 / 2.4)) - 0.055, values.rgb * 12.92,
                         lessThanEqual(values.rgb, vec3(0.0031308)));
    vec4 largest = largest_codes(format);
    if (format.is_normalized)
        values = roundEven(values * largest);
    values = min(values, largest);
    return format.is_signed ? uvec4(ivec4(max(values, -largest - 1))) : uvec4(max(values, 0));
}

vec4 decode(uvec4 texel, Format format)
{
    uvec4 words = format.shifts / 32;
    uvec4 codes = uvec4(texel[words.r], texel[words.g], texel[words.b], texel[words.a]);
    codes = codes >> format.shifts % 32 & format.masks;
    vec4 values = format.is_float         ? uintBitsToFloat(codes)
                  : format.is_small_float ? decode_small_floats(codes, format)
                                          : decode_integers(codes, format);
    return mix(values, vec4(0, 0, 0, 1), equal(format.bits, uvec4(0)));
}

// Puts each channel's code in its place in a texel.
uvec4 place(uvec4 codes, Format format)
{
    uvec4 shifted = (codes & format.masks) << format.shifts % 32, texel = uvec4(0);
    for (int channel = 0; channel < 4; channel++)
        texel |= mix(uvec4(0), uvec4(shifted[channel]), equal(uvec4(0, 1, 2, 3), uvec4(format.shifts[channel] / 32)));
    return texel;
}

uvec4 encode(vec4 values, Format format)
{
    uvec4 codes = format.is_float         ? floatBitsToUint(values)
                  : format.is_small_float ? encode_small_floats(values, format)
                                          : encode_integers(values, format);
    return place(codes, format);
}
