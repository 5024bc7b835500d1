// Samples a texture, and transforms its colour by a matrix of 64 bytes.
float4x4 transform;
SamplerState plain : register(s0);
Texture2D image : register(t0);

float4 main(float4 position : SV_Position) : SV_Target
{
    return mul(transform, image.Sample(plain, position.xy));
}
