// Writes to a UAV in u8.
RWByteAddressBuffer marks : register(u8);

void main()
{
    marks.Store(0, 1);
}
