// Gives a pixel's first sample that no longer holds the 99 of the clear.
Texture2DMS<float4> samples : register(t0);

float4 main(float4 position : SV_Position) : SV_Target
{
    uint width, height, count;
    samples.GetDimensions(width, height, count);
    float4 value = 99;
    [loop] for (uint i = 0; i < count && value.x == 99; i++)
        value = samples.Load((int2)position.xy, i);
    return value;
}
