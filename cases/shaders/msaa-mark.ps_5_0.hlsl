// Needs no render target: it writes 1 to its pixel of an unordered access view.
RWTexture2D<uint> marks : register(u0);

void main(float4 position : SV_Position)
{
    marks[(uint2)position.xy] = 1;
}
