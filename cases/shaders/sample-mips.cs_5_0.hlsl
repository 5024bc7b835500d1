// Samples the middle of a texture at each LOD in a buffer, and stores the red of the results in another.
Texture2D<float4> image : register(t0);
Buffer<float> lods : register(t1);
RWBuffer<float> results : register(u0);
SamplerState state : register(s0);

[numthreads(1, 1, 1)]
void main(uint3 thread : SV_DispatchThreadID)
{
    results[thread.x] = image.SampleLevel(state, 0.5, lods[thread.x]).x;
}
