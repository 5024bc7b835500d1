// Reads a raw buffer, which is optional below feature level 11_0.
ByteAddressBuffer words : register(t0);

uint main() : SV_Target
{
    return words.Load(0);
}
