// Has no output, and discards some pixels.
void main(float4 position : SV_Position)
{
    clip(position.x - 1);
}
