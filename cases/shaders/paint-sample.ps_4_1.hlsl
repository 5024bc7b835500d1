// Gives a shape of the runner one sample of the texel below it.
Texture2DMS<float4> samples : register(t0);

float4 main(float4 position : SV_Position, nointerpolation float4 value : TEXCOORD) : SV_Target
{
    return samples.Load(int2(position.xy), int(value.x));
}
