// Each group copies one word of a constant buffer of 256 bytes.
cbuffer source : register(b0)
{
    uint4 constants[16];
};
RWBuffer<uint> destination : register(u0);

[numthreads(1, 1, 1)]
void main(uint3 id : SV_DispatchThreadID)
{
    uint4 words = constants[id.x >> 2];
    uint2 pair = id.x & 2 ? words.zw : words.xy;
    destination[id.x] = id.x & 1 ? pair.y : pair.x;
}
