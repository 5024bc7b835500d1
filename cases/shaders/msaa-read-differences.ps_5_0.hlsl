// Gives the mask of a pixel's samples whose red is above one half in only one of two textures.
Texture2DMS<float4> first : register(t0);
Texture2DMS<float4> second : register(t1);

uint main(float4 position : SV_Position) : SV_Target
{
    const int2 pixel = (int2)position.xy;
    uint width, height, count, mask = 0;
    first.GetDimensions(width, height, count);
    [loop] for (uint i = 0; i < count; i++)
        mask |= ((first.Load(pixel, i).r > 0.5) != (second.Load(pixel, i).r > 0.5) ? 1u : 0u) << i;
    return mask;
}
