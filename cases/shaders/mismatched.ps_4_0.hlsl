// After varyings.vs_4_0, TEXCOORD has more components, ID has another type, and NORMAL is not there.
float4 main(float4 position : SV_Position, float4 color : COLOR, float4 uv : TEXCOORD, float4 id : ID,
            float4 normal : NORMAL) : SV_Target
{
    return color + uv + id + normal;
}
