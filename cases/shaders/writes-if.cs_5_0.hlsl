// The same as writes.cs_5_0, under a branch that the first thread does not take.
RWTexture2D<float4> stored : register(u0);
RWTexture2D<float> loaded : register(u1);
RWTexture2D<uint> counts : register(u2);
RWTexture2D<int> signed_counts : register(u3);
RWStructuredBuffer<uint> structures : register(u4);
RWByteAddressBuffer words : register(u5);
RWTexture2D<unorm float4> normalized : register(u6);

[numthreads(1, 1, 1)]
void main(uint3 id : SV_DispatchThreadID)
{
    [branch] if (id.x == 1) {
        uint old;
        InterlockedAdd(counts[id.xy], 1);
        InterlockedOr(counts[id.xy], 2);
        InterlockedCompareStore(counts[id.xy], 3, 4);
        InterlockedMax(counts[id.xy], 5);
        InterlockedExchange(counts[id.xy], 6, old);
        InterlockedMin(signed_counts[id.xy], -1);
        InterlockedAdd(structures[id.x], old);
        words.Store(0, old);
        stored[id.xy] = loaded[id.xy];
        normalized[id.xy] = 1;
    }
}
