// One triangle over the whole target, and a pixel shader of one colour.
float4 color;

struct Corner {
    float4 position : SV_Position;
    float2 uv : TEXCOORD0;
};

Corner cover(uint number : SV_VertexID) {
    Corner corner;
    corner.uv = float2(number == 1, number == 2) * 2;
    corner.position = float4(corner.uv * float2(2, -2) + float2(-1, 1), 0, 1);
    return corner;
}

float4 paint() : SV_Target {
    return color;
}
