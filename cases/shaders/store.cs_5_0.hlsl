// Stores to a UAV that is declared without unorm.
RWTexture2D<float4> image : register(u0);

[numthreads(1, 1, 1)]
void main(uint3 id : SV_DispatchThreadID)
{
    image[id.xy] = 1;
}
