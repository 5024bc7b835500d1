// The quarter tells a read of 0 from a draw that did nothing.
Texture2D<float> source : register(t0);

float4 main() : SV_Target
{
    return source.Load(int3(0, 0, 0)) + 0.25;
}
