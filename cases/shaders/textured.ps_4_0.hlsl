// Samples a texture, and scales it by a constant.
float4 scale;
SamplerState plain : register(s0);
Texture2D image : register(t0);

float4 main(float4 position : SV_Position) : SV_Target
{
    return scale * image.Sample(plain, position.xy);
}
