// For a 4x2 texture. Each column tries one thing: the size and count, a load with an offset, and loads past two edges.
Texture2DMS<float4> samples : register(t0);

float4 main(float4 position : SV_Position) : SV_Target
{
    const int column = (int)position.x;
    uint width, height, count;
    samples.GetDimensions(width, height, count);
    if (column == 0)
        return float4(width, height, count, 0);
    if (column == 1)
        return samples.Load(int2(column + 4, 3), 1, int2(-2, -3));
    return samples.Load(column == 2 ? int2(4, 0) : int2(0, 2 - column), 1);
}
