// Adds to two structured UAVs, the second under a branch. The compiler has no Append or IncrementCounter, so
// cases patch the two additions into those.
RWStructuredBuffer<uint> first : register(u0);
RWStructuredBuffer<uint> second : register(u1);

[numthreads(1, 1, 1)]
void main()
{
    uint old;
    InterlockedAdd(first[0], 1, old);
    [branch] if (old == 1)
        InterlockedAdd(second[0], 1, old);
}
