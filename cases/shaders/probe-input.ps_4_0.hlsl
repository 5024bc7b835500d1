// Loads the texel at a probe's first input. A case states the result, so the format may be one that the oracle lacks.
Texture2D<float4> image : register(t0);

float4 main(float4 pixel : SV_Position, nointerpolation float4 at : INPUT0) : SV_Target
{
    return image.Load(int3(at.xyz));
}
