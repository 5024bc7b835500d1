// Samples or loads from a Texture2D with the offset (-8, 7), which the lookups must state.
// runner/judge/sampling/lookup.h gives the operands and the numbers of the instructions.
Texture2D<float4> image : register(t0);
SamplerState state : register(s0);

uint4 main(float4 pixel : SV_Position, nointerpolation float4 at : INPUT0, nointerpolation float4 dx : INPUT1,
           nointerpolation float4 dy : INPUT2, nointerpolation float4 offset : INPUT3, nointerpolation float2 center : CENTER)
    : SV_Target
{
    at.xyz += dx.xyz * (pixel.x - center.x) + dy.xyz * (pixel.y - center.y);
    float4 result = image.Sample(state, at.xy, int2(-8, 7));
    result = offset.w == 2 ? image.SampleLevel(state, at.xy, dx.w, int2(-8, 7)) : result;
    result = offset.w == 3 ? image.SampleGrad(state, at.xy, dx.xy, dy.xy, int2(-8, 7)) : result;
    result = offset.w == 4 ? image.Load(int3(at.xy, dx.w), int2(-8, 7)) : result;
    result = offset.w == 9 ? image.Gather(state, at.xy, int2(-8, 7)) : result;
    return asuint(result);
}
