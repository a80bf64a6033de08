// A square of 2x2 pixels for each point of a grid of 128x128, made in two ways.
struct Sprite {
    float2 centre : CENTRE;
};

struct Vertex {
    float4 position : SV_Position;
    float2 uv : TEXCOORD0;
};

Sprite sprite_main(uint number : SV_VertexID) {
    Sprite sprite;
    sprite.centre = (uint2(number % 128, number / 128) + 0.5) / 64 - 1;
    return sprite;
}

Vertex corner_of(Sprite sprite, uint corner) {
    Vertex vertex;
    vertex.uv = uint2(corner % 2, corner / 2);
    vertex.position = float4(sprite.centre + (vertex.uv - 0.5) / 64, 0, 1);
    return vertex;
}

[maxvertexcount(4)]
void geometry_main(point Sprite sprite[1], inout TriangleStream<Vertex> stream) {
    for (uint corner = 0; corner < 4; ++corner) {
        stream.Append(corner_of(sprite[0], corner));
    }
}

Vertex instanced_main(uint corner : SV_VertexID, uint number : SV_InstanceID) {
    return corner_of(sprite_main(number), corner);
}

float4 pixel_main(Vertex vertex) : SV_Target {
    return float4(vertex.uv, 0, 1);
}
