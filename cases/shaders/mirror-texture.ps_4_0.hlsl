// Copies a texture that is 16 texels wide, with left and right exchanged.
Texture2DArray<float4> source : register(t0);

float4 main(float4 position : SV_Position) : SV_Target
{
    return source.Load(int4(16 - position.x, position.y, 0, 0));
}
