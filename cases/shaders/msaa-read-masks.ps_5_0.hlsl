// Gives the mask of a pixel's samples whose red is above one half.
Texture2DMS<float4> samples : register(t0);

uint main(float4 position : SV_Position) : SV_Target
{
    uint width, height, count, mask = 0;
    samples.GetDimensions(width, height, count);
    [loop] for (uint i = 0; i < count; i++)
        mask |= (samples.Load((int2)position.xy, i).r > 0.5 ? 1u : 0u) << i;
    return mask;
}
