// Writes to a UAV in u7.
RWByteAddressBuffer marks : register(u7);

[numthreads(1, 1, 1)]
void main()
{
    marks.Store(0, 1);
}
