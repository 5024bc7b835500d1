// The runner draws its own shapes with this. Without interpolation a value stays exact across its triangle.
struct varyings
{
    float4 position : SV_Position;
    nointerpolation float4 value : TEXCOORD;
};

void main(float4 position : POSITION, float4 value : TEXCOORD, out varyings result)
{
    result.position = position;
    result.value = value;
}
