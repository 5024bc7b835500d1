// Fits no part of triangle.hs_5_0: it has another domain, another number of control points and more patch constants.
struct vertex {
    float4 position : SV_Position;
};

struct factors {
    float edges[4] : SV_TessFactor;
    float inside[2] : SV_InsideTessFactor;
    float4 shift : SHIFT;
};

[domain("quad")]
float4 main(factors constants, float2 at : SV_DomainLocation, const OutputPatch<vertex, 4> patch) : SV_Position
{
    return lerp(patch[0].position, patch[3].position, at.x) + constants.shift;
}
