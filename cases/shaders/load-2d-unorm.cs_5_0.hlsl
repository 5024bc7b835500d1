// Loads one mip and slice of a 2D UNORM texture, for the check "modelled".
Texture2DArray<float4> source : register(t0);
RWStructuredBuffer<uint4> loaded : register(u0);

cbuffer Subresource : register(b0)
{
    uint width, height, mip, slice;
    uint first_output;
};

[numthreads(1, 1, 1)]
void main(uint3 id : SV_DispatchThreadID)
{
    loaded[first_output + (id.z * height + id.y) * width + id.x] = asuint(source.Load(int4(id.xy, slice, mip)));
}
