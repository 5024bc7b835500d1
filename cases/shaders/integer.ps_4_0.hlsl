// Writes integers to target 0.
uint4 main() : SV_Target
{
    return 1;
}
