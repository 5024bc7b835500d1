// Only Load from a Texture2D of int4.
// runner/judge/sampling/lookup.h gives the operands and the numbers of the instructions.
Texture2D<int4> image : register(t0);

uint4 main(float4 pixel : SV_Position, nointerpolation float4 at : INPUT0, nointerpolation float4 dx : INPUT1,
           nointerpolation float4 dy : INPUT2, nointerpolation float4 offset : INPUT3, nointerpolation float2 center : CENTER)
    : SV_Target
{
    return asuint(image.Load(int3(at.xy, dx.w)));
}
