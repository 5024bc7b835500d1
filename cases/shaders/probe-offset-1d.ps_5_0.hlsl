// Samples or loads from a Texture1D with the offset -8, which the lookups must state.
// runner/judge/sampling/lookup.h gives the operands and the numbers of the instructions.
Texture1D<float4> image : register(t0);
SamplerState state : register(s0);

uint4 main(float4 pixel : SV_Position, nointerpolation float4 at : INPUT0, nointerpolation float4 dx : INPUT1,
           nointerpolation float4 dy : INPUT2, nointerpolation float4 offset : INPUT3, nointerpolation float2 center : CENTER)
    : SV_Target
{
    at.xyz += dx.xyz * (pixel.x - center.x) + dy.xyz * (pixel.y - center.y);
    float4 result = image.Sample(state, at.x, -8);
    result = offset.w == 2 ? image.SampleLevel(state, at.x, dx.w, -8) : result;
    result = offset.w == 3 ? image.SampleGrad(state, at.x, dx.x, dy.x, -8) : result;
    result = offset.w == 4 ? image.Load(int2(at.x, dx.w), -8) : result;
    return asuint(result);
}
