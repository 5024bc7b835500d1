// Declares the inputs of mismatched.ps_4_0, and reads none of them.
float4 main(float4 position : SV_Position, float4 color : COLOR, float4 uv : TEXCOORD, float4 id : ID,
            float4 normal : NORMAL) : SV_Target
{
    return 1;
}
