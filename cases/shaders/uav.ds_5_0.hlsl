// Writes to a UAV in u1, which this stage can do from feature level 11_1.
RWByteAddressBuffer marks : register(u1);

struct vertex {
    float4 position : SV_Position;
};

struct factors {
    float edges[3] : SV_TessFactor;
    float inside : SV_InsideTessFactor;
};

[domain("tri")]
float4 main(factors unused, float3 at : SV_DomainLocation, const OutputPatch<vertex, 3> patch) : SV_Position
{
    marks.Store(0, 1);
    return at.x * patch[0].position + at.y * patch[1].position + at.z * patch[2].position;
}
