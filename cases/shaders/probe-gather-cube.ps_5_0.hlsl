// Gathers from a TextureCube.
// runner/judge/sampling/lookup.h gives the operands and the numbers of the instructions.
TextureCube<float4> image : register(t0);
SamplerState state : register(s0);

uint4 main(float4 pixel : SV_Position, nointerpolation float4 at : INPUT0, nointerpolation float4 dx : INPUT1,
           nointerpolation float4 dy : INPUT2, nointerpolation float4 offset : INPUT3, nointerpolation float2 center : CENTER)
    : SV_Target
{
    float4 result = image.GatherRed(state, at.xyz);
    result = offset.w == 10 ? image.GatherGreen(state, at.xyz) : result;
    result = offset.w == 11 ? image.GatherBlue(state, at.xyz) : result;
    result = offset.w == 12 ? image.GatherAlpha(state, at.xyz) : result;
    return asuint(result);
}
