// Runs for each sample, and writes the colour with an alpha of 1 to those that its pixel's mask has, and 0 to the rest.
cbuffer inputs : register(b0)
{
    float4 color;
    uint4 masks; // For the pixels of columns 0 to 3.
};

float4 main(float4 position : SV_Position, uint index : SV_SampleIndex) : SV_Target
{
    return float4(color.rgb, masks[(uint)position.x % 4] >> index & 1);
}
