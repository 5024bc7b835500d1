// Writes the colour.
cbuffer inputs : register(b0)
{
    float4 color;
    uint4 masks; // For the pixels of columns 0 to 3.
};

float4 main() : SV_Target
{
    return color;
}
