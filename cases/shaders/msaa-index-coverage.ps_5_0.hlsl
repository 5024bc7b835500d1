// Writes its pixel's mask as the coverage, and runs for each sample. Green depends on the index to ensure that.
cbuffer inputs : register(b0)
{
    float4 color;
    uint4 masks; // For the pixels of columns 0 to 3.
};

float4 main(float4 position : SV_Position, uint index : SV_SampleIndex, out uint coverage : SV_Coverage) : SV_Target
{
    coverage = masks[(uint)position.x % 4];
    return float4(color.r, index / 16.0, color.ba);
}
