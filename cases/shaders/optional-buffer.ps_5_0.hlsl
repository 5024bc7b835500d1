// Reads a structured buffer only under a branch.
StructuredBuffer<float4> colors : register(t0);

float4 main(float4 position : SV_Position) : SV_Target
{
    float4 color = 1;
    [branch] if (position.x < 0)
        color = colors[0];
    return color;
}
