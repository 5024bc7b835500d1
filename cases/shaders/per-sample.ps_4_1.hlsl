// Runs once for each sample.
float4 main(uint index : SV_SampleIndex) : SV_Target
{
    return index;
}
