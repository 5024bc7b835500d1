// Runs for each sample, and discards those that its pixel's mask lacks.
cbuffer inputs : register(b0)
{
    float4 color;
    uint4 masks; // For the pixels of columns 0 to 3.
};

float4 main(float4 position : SV_Position, uint index : SV_SampleIndex) : SV_Target
{
    if (!(masks[(uint)position.x % 4] >> index & 1))
        discard;
    return color;
}
