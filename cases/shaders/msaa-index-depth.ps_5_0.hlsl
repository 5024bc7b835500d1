// Runs for each sample. The depth is 0.25 for those that its pixel's mask has, and 0.75 for the rest.
cbuffer inputs : register(b0)
{
    float4 color;
    uint4 masks; // For the pixels of columns 0 to 3.
};

float4 main(float4 position : SV_Position, uint index : SV_SampleIndex, out float depth : SV_Depth) : SV_Target
{
    depth = masks[(uint)position.x % 4] >> index & 1 ? 0.25 : 0.75;
    return color;
}
