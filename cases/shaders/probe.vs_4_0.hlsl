// A probe step draws with this. Each input gets a triangle that covers one pixel of a 64x64 viewport. The other pixels
// of its quad are helpers of the same triangle, so derivatives do not depend on how a driver aligns quads.
Buffer<uint4> inputs : register(t1);

struct probe
{
    float4 pixel : SV_Position;
    nointerpolation float4 input0 : INPUT0;
    nointerpolation float4 input1 : INPUT1;
    nointerpolation float4 input2 : INPUT2;
    nointerpolation float4 input3 : INPUT3;
    nointerpolation float2 center : CENTER;
};

probe main(uint vertex : SV_VertexID)
{
    uint index = vertex / 3, corner = vertex % 3;
    probe result;
    result.center = float2(index % 64, index / 64) + 0.5;
    float2 at = result.center + float2(corner == 1 ? 0.5 : -0.25, corner == 2 ? 0.5 : -0.25);
    result.pixel = float4(at.x / 32 - 1, 1 - at.y / 32, 0, 1);
    result.input0 = asfloat(inputs[4 * index]);
    result.input1 = asfloat(inputs[4 * index + 1]);
    result.input2 = asfloat(inputs[4 * index + 2]);
    result.input3 = asfloat(inputs[4 * index + 3]);
    return result;
}
