// Writes where a centroid attribute was evaluated.
// The result is in sixteenths of a pixel from the pixel's centre, rounded to the rasteriser's 1/256 pixel.
float2 main(float4 position : SV_Position, centroid float2 place : PLACE) : SV_Target
{
    const float2 offset = place - floor(position.xy) - 0.5;
    return round(offset * 256) / 16;
}
