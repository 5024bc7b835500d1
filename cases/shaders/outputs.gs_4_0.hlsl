// Has outputs of four, three and one components. The last two share a register.
struct vertex {
    float4 position : SV_Position;
    float3 normal : NORMAL;
    float size : TEXCOORD1;
};

[maxvertexcount(1)]
void main(point vertex input[1], inout PointStream<vertex> stream)
{
    stream.Append(input[0]);
}
