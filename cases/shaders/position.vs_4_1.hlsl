// Passes a position through.
float4 main(float4 position : POSITION) : SV_Position
{
    return position;
}
