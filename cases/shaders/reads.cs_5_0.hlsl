// Reads each kind of input in a slot of its own.
cbuffer fixed_size : register(b0) {
    float4 vectors[4];
};
cbuffer indexed : register(b1) {
    float4 elements[8];
};
SamplerState plain : register(s0);
SamplerComparisonState comparing : register(s1);
Texture2D<float4> sampled : register(t0);
Texture2D<float> compared : register(t1);
Texture2D<float4> gathered : register(t2);
Texture2DMS<float4, 4> four_samples : register(t3);
StructuredBuffer<float3> structures : register(t4);
ByteAddressBuffer words : register(t5);
Buffer<float4> typed : register(t6);
Texture2DArray<float4> slices : register(t7);
Texture2DMS<float4> any_samples : register(t8);
RWByteAddressBuffer output : register(u0);

[numthreads(1, 1, 1)]
void main(uint3 id : SV_DispatchThreadID)
{
    float4 sum = vectors[3] + elements[id.x];
    sum += sampled.SampleLevel(plain, sum.xy, 0) + gathered.Gather(plain, sum.xy);
    sum += compared.SampleCmpLevelZero(comparing, sum.xy, 0.5);
    sum += four_samples.Load(id.xy, 1) + any_samples.Load(id.xy, 1) + slices.Load(id.xyzz);
    sum += structures[id.z].x + words.Load(id.x) + typed[id.x];
    output.Store4(0, asuint(sum));
}
