// A custom resolve: the mean of a pixel's samples.
Texture2DMS<float4> samples : register(t0);

float4 main(float4 position : SV_Position) : SV_Target
{
    uint width, height, count;
    samples.GetDimensions(width, height, count);
    float4 sum = 0;
    [loop] for (uint i = 0; i < count; i++)
        sum += samples.Load((int2)position.xy, i);
    return sum / count;
}
