// Has the signature of position.vs_4_0, with integers.
float4 main(uint4 position : POSITION) : SV_Position
{
    return position;
}
