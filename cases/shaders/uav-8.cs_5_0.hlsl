// Writes to a UAV in u8.
RWByteAddressBuffer marks : register(u8);

[numthreads(1, 1, 1)]
void main()
{
    marks.Store(0, 1);
}
