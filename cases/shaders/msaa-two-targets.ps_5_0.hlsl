// Writes the colour to target 0, and white to target 1.
cbuffer inputs : register(b0)
{
    float4 color;
    uint4 masks; // For the pixels of columns 0 to 3.
};

void main(out float4 first : SV_Target0, out float4 second : SV_Target1)
{
    first = color;
    second = 1;
}
