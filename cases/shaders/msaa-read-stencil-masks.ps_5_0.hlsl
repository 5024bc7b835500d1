// Gives the mask of a pixel's samples whose green is 90, which is the channel that a view of the stencil fills.
Texture2DMS<uint4> samples : register(t0);

uint main(float4 position : SV_Position) : SV_Target
{
    uint width, height, count, mask = 0;
    samples.GetDimensions(width, height, count);
    [loop] for (uint i = 0; i < count; i++)
        mask |= (samples.Load((int2)position.xy, i).g == 90 ? 1u : 0u) << i;
    return mask;
}
