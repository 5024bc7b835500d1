// Copies the texel at the pixel's own position.
Texture2DArray<float4> source : register(t0);

float4 main(float4 position : SV_Position) : SV_Target
{
    return source.Load(int4(position.xy, 0, 0));
}
