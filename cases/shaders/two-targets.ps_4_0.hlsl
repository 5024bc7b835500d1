// Writes white to targets 0 and 1.
void main(out float4 first : SV_Target0, out float4 second : SV_Target1)
{
    first = second = 1;
}
