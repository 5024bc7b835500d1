// Writes the colour, and its blue as the depth.
cbuffer inputs : register(b0)
{
    float4 color;
    uint4 masks; // For the pixels of columns 0 to 3.
};

float4 main(out float depth : SV_Depth) : SV_Target
{
    depth = color.b;
    return color;
}
