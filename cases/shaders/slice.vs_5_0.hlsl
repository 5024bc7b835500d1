// Chooses the render target's slice without a geometry shader, which is optional.
void main(uint instance : SV_InstanceID, out float4 position : SV_Position,
          out uint slice : SV_RenderTargetArrayIndex)
{
    position = 0;
    slice = instance;
}
