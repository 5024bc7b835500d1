// Writes to a UAV in u1, which this stage can do from feature level 11_1.
RWByteAddressBuffer marks : register(u1);

float4 main(float4 position : POSITION) : SV_Position
{
    marks.Store(0, 1);
    return position;
}
