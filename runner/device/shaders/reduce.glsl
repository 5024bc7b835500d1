// Each texel becomes the mean of the part of the source that it covers. That is a box filter on even sizes,
// and an area-weighted one on odd sizes.
uniform ivec3 source_size, target_size;
uniform int target_layer;
out uvec4 target;

void main()
{
    // Lengths count 1 / target_size of a source texel, so that they are whole.
    ivec3 start = ivec3(gl_FragCoord.xy, target_layer) * source_size, end = start + source_size;
    ivec3 first = start / target_size, last = (end - 1) / target_size;

    vec4 mean = vec4(0), lowest = vec4(uintBitsToFloat(0x7f800000)), highest = -lowest;
    for (int z = first.z; z <= last.z; z++)
        for (int y = first.y; y <= last.y; y++)
            for (int x = first.x; x <= last.x; x++) {
                ivec3 tap = ivec3(x, y, z);
                vec3 shares = vec3(min(end, (tap + 1) * target_size) - max(start, tap * target_size)) / source_size;
                vec4 values = decode(texelFetch(source, tap, 0), source_format);
                mean += shares.x * shares.y * shares.z * values;
                lowest = min(lowest, values);
                highest = max(highest, values);
            }

    // Rounding must not take a constant image off its value. clamp() would lose NaNs.
    mean = mix(mean, lowest, lessThan(mean, lowest));
    mean = mix(mean, highest, greaterThan(mean, highest));
    target = encode(mean, source_format);
}
