// Reads a position and a colour.
float4 main(float4 position : POSITION, inout float4 color : COLOR) : SV_Position
{
    return position;
}
