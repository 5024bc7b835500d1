// Loads the elements of a buffer of integers, for the check "modelled".
Buffer<uint4> source : register(t0);
RWStructuredBuffer<uint4> loaded : register(u0);

cbuffer Subresource : register(b0)
{
    uint width, height, mip, slice;
    uint first_output;
};

[numthreads(1, 1, 1)]
void main(uint3 id : SV_DispatchThreadID)
{
    loaded[first_output + (id.z * height + id.y) * width + id.x] = source.Load(id.x);
}
