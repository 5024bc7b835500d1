// Each group copies one element.
Buffer<uint> source : register(t0);
RWBuffer<uint> destination : register(u0);

[numthreads(1, 1, 1)]
void main(uint3 id : SV_DispatchThreadID)
{
    destination[id.x] = source.Load(id.x);
}
