// Writes to a UAV in u1, which this stage can do from feature level 11_1.
RWByteAddressBuffer marks : register(u1);

struct vertex {
    float4 position : SV_Position;
};

struct factors {
    float edges[3] : SV_TessFactor;
    float inside : SV_InsideTessFactor;
};

factors patch_constants()
{
    factors result;
    result.edges[0] = result.edges[1] = result.edges[2] = result.inside = 1;
    return result;
}

[domain("tri")]
[partitioning("integer")]
[outputtopology("triangle_cw")]
[outputcontrolpoints(3)]
[patchconstantfunc("patch_constants")]
vertex main(InputPatch<vertex, 3> patch, uint id : SV_OutputControlPointID)
{
    marks.Store(0, 1);
    return patch[id];
}
