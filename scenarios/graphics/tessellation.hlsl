// A grid of quad patches over the whole target, displaced into waves.
float factor;
uint patches_across;

struct Corner {
    float2 position : POSITION;
};

struct Patch {
    float edges[4] : SV_TessFactor;
    float inside[2] : SV_InsideTessFactor;
};

struct Vertex {
    float4 position : SV_Position;
    float height : HEIGHT;
};

Corner vertex_main(uint number : SV_VertexID) {
    uint patch = number / 4;
    uint2 cell = uint2(patch % patches_across + number % 2, patch / patches_across + number / 2 % 2);
    Corner corner;
    corner.position = 2.0 * cell / patches_across - 1;
    return corner;
}

Patch patch_constants() {
    return (Patch)factor;
}

[domain("quad")]
[partitioning("integer")]
[outputtopology("triangle_cw")]
[outputcontrolpoints(4)]
[patchconstantfunc("patch_constants")]
Corner hull_main(InputPatch<Corner, 4> corners, uint index : SV_OutputControlPointID) {
    return corners[index];
}

[domain("quad")]
Vertex domain_main(float2 uv : SV_DomainLocation, const OutputPatch<Corner, 4> corners) {
    float2 position = lerp(corners[0].position, corners[3].position, uv);
    Vertex vertex;
    vertex.height = 0.5 + 0.5 * sin(20 * length(position));
    vertex.position = float4(position, vertex.height, 1);
    return vertex;
}

float4 pixel_main(Vertex vertex) : SV_Target {
    return float4(vertex.height.xxx, 1);
}
