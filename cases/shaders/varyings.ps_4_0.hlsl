// Reads what varyings.vs_4_0 writes.
float4 main(float4 position : SV_Position, float4 color : COLOR, float2 uv : TEXCOORD) : SV_Target
{
    return color.xyzz + uv.xyxy;
}
