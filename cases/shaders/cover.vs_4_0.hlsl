// Three vertices cover the viewport at depth 0.
float4 main(uint vertex : SV_VertexID) : SV_Position
{
    return float4(vertex == 2 ? 3.0 : -1.0, vertex == 1 ? 3.0 : -1.0, 0, 1);
}
