// In column i, gives sample i of pixel (3, 1).
Texture2DMS<float4> samples : register(t0);

float4 main(float4 position : SV_Position) : SV_Target
{
    return samples.Load(int2(3, 1), (uint)position.x);
}
