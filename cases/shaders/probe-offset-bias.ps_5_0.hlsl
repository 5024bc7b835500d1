// SampleBias with the offset (-8, 7). It is apart, so that a driver that cannot translate it loses nothing else.
// runner/judge/sampling/lookup.h gives the operands and the numbers of the instructions.
Texture2D<float4> image : register(t0);
SamplerState state : register(s0);

uint4 main(float4 pixel : SV_Position, nointerpolation float4 at : INPUT0, nointerpolation float4 dx : INPUT1,
           nointerpolation float4 dy : INPUT2, nointerpolation float4 offset : INPUT3, nointerpolation float2 center : CENTER)
    : SV_Target
{
    at.xyz += dx.xyz * (pixel.x - center.x) + dy.xyz * (pixel.y - center.y);
    return asuint(image.SampleBias(state, at.xy, dx.w, int2(-8, 7)));
}
