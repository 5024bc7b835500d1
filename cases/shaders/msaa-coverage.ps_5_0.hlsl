// Writes the colour, with its pixel's mask as the coverage.
cbuffer inputs : register(b0)
{
    float4 color;
    uint4 masks; // For the pixels of columns 0 to 3.
};

float4 main(float4 position : SV_Position, out uint coverage : SV_Coverage) : SV_Target
{
    coverage = masks[(uint)position.x % 4];
    return color;
}
