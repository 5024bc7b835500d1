// Gives a shape of the runner its colour.
float4 main(float4 position : SV_Position, nointerpolation float4 value : TEXCOORD) : SV_Target
{
    return value;
}
