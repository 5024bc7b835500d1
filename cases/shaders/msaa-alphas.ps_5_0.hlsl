// Writes red, with an alpha for each of eight columns: four that cover nothing, and four that cover everything.
float4 main(float4 position : SV_Position) : SV_Target
{
    // Their bits are those of 0, -0, -1, NaN, 1, the next float, 2 and infinity.
    static const uint alphas[8] = {0, 0x80000000, 0xbf800000, 0x7fc00000, 0x3f800000, 0x3f800001, 0x40000000, 0x7f800000};
    return float4(1, 0, 0, asfloat(alphas[(uint)position.x]));
}
