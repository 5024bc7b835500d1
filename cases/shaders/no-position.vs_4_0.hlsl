// Writes a value for stream output, and no position.
float4 main(uint vertex : SV_VertexID) : VALUE
{
    return vertex;
}
