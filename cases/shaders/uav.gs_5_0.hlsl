// Writes to a UAV in u1, which this stage can do from feature level 11_1.
RWByteAddressBuffer marks : register(u1);

struct vertex {
    float4 position : SV_Position;
};

[maxvertexcount(1)]
void main(point vertex input[1], inout PointStream<vertex> stream)
{
    marks.Store(0, 1);
    stream.Append(input[0]);
}
