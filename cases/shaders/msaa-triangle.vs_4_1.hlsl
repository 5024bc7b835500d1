// One triangle. Corners are in pixels of a 64x64 viewport, and `place` passes that position on.
cbuffer triangle_corners : register(b0)
{
    float4 corners[3];
};

void main(uint vertex : SV_VertexID, out float4 position : SV_Position, out float2 place : PLACE)
{
    place = corners[vertex].xy;
    position = float4(place.x / 32 - 1, 1 - place.y / 32, corners[vertex].z, 1);
}
