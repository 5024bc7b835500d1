// Passes one word of each point on, for stream output.
struct vertex {
    uint word : WORD;
};

[maxvertexcount(1)]
void main(point vertex input[1], inout PointStream<vertex> stream)
{
    stream.Append(input[0]);
}
