// Has TEXCOORD in the register where varyings.vs_4_0 has COLOR.
float4 main(float4 position : SV_Position, float2 uv : TEXCOORD) : SV_Target
{
    return uv.xyxy;
}
