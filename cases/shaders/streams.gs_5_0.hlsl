// Writes a position to stream 0 and a colour to stream 1.
struct vertex {
    float4 position : SV_Position;
};

struct colour {
    float4 value : COLOR;
};

[maxvertexcount(2)]
void main(point vertex input[1], inout PointStream<vertex> positions, inout PointStream<colour> colours)
{
    colour output = {input[0].position};
    positions.Append(input[0]);
    colours.Append(output);
}
