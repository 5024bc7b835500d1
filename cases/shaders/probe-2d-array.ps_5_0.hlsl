// Samples, loads from or measures a Texture2DArray.
// runner/judge/sampling/lookup.h gives the operands and the numbers of the instructions.
Texture2DArray<float4> image : register(t0);
SamplerState state : register(s0);

uint4 main(float4 pixel : SV_Position, nointerpolation float4 at : INPUT0, nointerpolation float4 dx : INPUT1,
           nointerpolation float4 dy : INPUT2, nointerpolation float4 offset : INPUT3, nointerpolation float2 center : CENTER)
    : SV_Target
{
    at.xyz += dx.xyz * (pixel.x - center.x) + dy.xyz * (pixel.y - center.y);
    uint4 size = 0;
    image.GetDimensions(uint(int(dx.w)), size.x, size.y, size.z, size.w);
    float4 result = image.Sample(state, at.xyw);
    result = offset.w == 1 ? image.SampleBias(state, at.xyw, dx.w) : result;
    result = offset.w == 2 ? image.SampleLevel(state, at.xyw, dx.w) : result;
    // vkd3d wants a gradient for the slice too, which is ignored.
    result = offset.w == 3 ? image.SampleGrad(state, at.xyw, dx.xyz, dy.xyz) : result;
    result = offset.w == 4 ? image.Load(int4(at.xyw, dx.w)) : result;
    result = offset.w == 5 ? float4(size) : result;
    return asuint(result);
}
