// Has SV_Position last, so that its registers are not those of varyings.vs_4_0.
float4 main(float4 color : COLOR, float4 position : SV_Position) : SV_Target
{
    return color.xyzz + position;
}
