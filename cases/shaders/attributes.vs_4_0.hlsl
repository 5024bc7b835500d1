// Has a float input, an integer input, one that it never reads, and both generated inputs.
float4 main(float4 position : POSITION, uint4 bone : BLENDINDICES1, float4 unused : COLOR,
            uint vertex : SV_VertexID, uint instance : SV_InstanceID) : SV_Position
{
    return position + bone + vertex + instance;
}
