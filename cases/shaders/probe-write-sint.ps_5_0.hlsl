// Writes each input of a probe to the target, as int4.
Buffer<uint4> inputs : register(t1);

int4 main(float4 pixel : SV_Position) : SV_Target
{
    return asint(inputs[4 * (64 * uint(pixel.y) + uint(pixel.x))]);
}
