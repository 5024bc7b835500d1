// Writes to a UAV in u7.
RWByteAddressBuffer marks : register(u7);

void main()
{
    marks.Store(0, 1);
}
