// Compares a reference with a TextureCube.
// runner/judge/sampling/lookup.h gives the operands and the numbers of the instructions.
TextureCube<float> image : register(t0);
SamplerComparisonState state : register(s0);

uint4 main(float4 pixel : SV_Position, nointerpolation float4 at : INPUT0, nointerpolation float4 dx : INPUT1,
           nointerpolation float4 dy : INPUT2, nointerpolation float4 offset : INPUT3, nointerpolation float2 center : CENTER)
    : SV_Target
{
    at.xyz += dx.xyz * (pixel.x - center.x) + dy.xyz * (pixel.y - center.y);
    float4 result = image.SampleCmp(state, at.xyz, dy.w);
    result = offset.w == 7 ? image.SampleCmpLevelZero(state, at.xyz, dy.w) : result;
    result = offset.w == 8 ? image.GatherCmp(state, at.xyz, dy.w) : result;
    return asuint(result);
}
