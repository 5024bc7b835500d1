// Runs for each sample, and writes where an ordinary attribute was evaluated.
// The result is in sixteenths of a pixel from the pixel's centre, rounded to the rasteriser's 1/256 pixel.
float2 main(float4 position : SV_Position, float2 place : PLACE, uint index : SV_SampleIndex) : SV_Target
{
    const float2 offset = place - floor(position.xy) - 0.5;
    return index < 32 ? round(offset * 256) / 16 : 99;
}
