// Gives the pixel shader three values, and needs no vertex data.
void main(uint vertex : SV_VertexID, out float4 position : SV_Position, out float4 color : COLOR,
          out float2 uv : TEXCOORD, out uint4 id : ID)
{
    position = vertex;
    color = 1;
    uv = 0;
    id = vertex;
}
