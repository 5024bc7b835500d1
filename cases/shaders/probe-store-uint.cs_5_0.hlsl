// Stores each input of a probe to a UAV, as uint4.
Buffer<uint4> inputs : register(t1);
RWTexture2D<uint4> results : register(u0);

[numthreads(64, 1, 1)]
void main(uint3 thread : SV_DispatchThreadID)
{
    results[thread.xy] = asuint(inputs[4 * (64 * thread.y + thread.x)]);
}
