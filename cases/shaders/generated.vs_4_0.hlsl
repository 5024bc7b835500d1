// Needs no vertex data.
float4 main(uint vertex : SV_VertexID) : SV_Position
{
    return vertex;
}
