// Runs for each sample, and records that in its pixel of a view: the sample's bit, plus 65536 for each run.
RWTexture2D<uint> runs : register(u1);

float4 main(float4 position : SV_Position, uint index : SV_SampleIndex) : SV_Target
{
    InterlockedAdd(runs[(uint2)position.xy], 65536 + (1u << index));
    return 1;
}
