// Each group copies a number from an array of 128 bytes in the shader itself.
static const uint4 table[8] = {uint4(17, 1, 2, 3), uint4(129, 4, 5, 6), uint4(255, 7, 8, 9), uint4(40, 1, 2, 3),
                               uint4(1000, 4, 5, 6), uint4(6, 7, 8, 9), uint4(77, 1, 2, 3), uint4(31, 4, 5, 6)};
RWBuffer<uint> destination : register(u0);

[numthreads(1, 1, 1)]
void main(uint3 id : SV_DispatchThreadID)
{
    destination[id.x] = table[id.x].x;
}
