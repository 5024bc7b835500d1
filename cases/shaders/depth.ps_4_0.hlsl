// Writes only depth.
float main() : SV_Depth
{
    return 0.5;
}
