// In row y, gives the mask of a pixel's samples whose red is above one half, for row 0 of the view's slice y.
Texture2DMSArray<float4> samples : register(t0);

uint main(float4 position : SV_Position) : SV_Target
{
    uint width, height, slices, count, mask = 0;
    samples.GetDimensions(width, height, slices, count);
    [loop] for (uint i = 0; i < count; i++)
        mask |= (samples.Load(int3(position.x, 0, position.y), i).r > 0.5 ? 1u : 0u) << i;
    return mask;
}
