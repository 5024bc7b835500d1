// Declares one of most kinds of binding, and uses each in another way. The tests of the DXBC reader know them all.
cbuffer constants : register(b13) {
    float4 values[5];
};
SamplerState plain : register(s2);
SamplerComparisonState comparing : register(s15);
Texture2D<float4> sampled : register(t0);
Texture2DArray<float> compared : register(t1);
TextureCube<float4> gathered : register(t63);
Texture2DMS<int4, 4> samples : register(t64);
StructuredBuffer<float3> structures : register(t100);
ByteAddressBuffer words : register(t127);
RWTexture2D<uint> counts : register(u0);
RWTexture3D<unorm float> volume : register(u3);
RWByteAddressBuffer output : register(u7);

[numthreads(8, 4, 2)]
void main(uint3 id : SV_DispatchThreadID)
{
    float4 sum = values[id.x] + sampled.SampleLevel(plain, values[4].xy, 0);
    sum += compared.SampleCmpLevelZero(comparing, sum.xyz, 0.5) + gathered.Gather(plain, sum.xyz);
    sum += samples.Load(id.xy, 1) + structures[id.z].x + words.Load(id.x) + volume[id];
    InterlockedAdd(counts[id.xy], 1);
    output.Store4(0, asuint(sum));
}
