// Each group copies one texel, to a view with a FLOAT format.
Texture2DArray<float4> source : register(t0);
RWTexture2DArray<float4> destination : register(u0);

[numthreads(1, 1, 1)]
void main(uint3 id : SV_DispatchThreadID)
{
    destination[id] = source.Load(int4(id, 0));
}
