// Writes each input of a probe to the target, as uint4.
Buffer<uint4> inputs : register(t1);

uint4 main(float4 pixel : SV_Position) : SV_Target
{
    return asuint(inputs[4 * (64 * uint(pixel.y) + uint(pixel.x))]);
}
