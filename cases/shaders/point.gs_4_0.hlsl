// Passes a point through.
struct vertex {
    float4 position : SV_Position;
};

[maxvertexcount(1)]
void main(point vertex input[1], inout PointStream<vertex> stream)
{
    stream.Append(input[0]);
}
