// Instance i is a triangle so small that it covers only one point of the sample grid, in column i of a 64x64 viewport.
// The first three vertices put it at `offset` in row 0, and the next three one grid step to the right in row 1.
float4 main(float2 offset : OFFSET, uint vertex : SV_VertexID, uint column : SV_InstanceID) : SV_Position
{
    const uint row = vertex / 3, corner = vertex % 3;
    const float2 around = float2(corner == 1 ? 0.75 : -0.25, corner == 2 ? 0.75 : -0.25);
    const float2 place = float2(column, row) + 0.5 + (offset + float2(row, 0) + around) / 16;
    return float4(place.x / 32 - 1, 1 - place.y / 32, 0, 1);
}
