// Geometry shaders.
#include "varyings.hlsli"

Varyings moved(Varyings vertex, float x, float y) {
    vertex.position.xy += float2(x, y) * vertex.position.w;
    return vertex;
}

[maxvertexcount(4)] void sprites(point Varyings input[1], inout TriangleStream<Varyings> output) {
    for (uint corner = 0; corner < 4; ++corner) {
        Varyings vertex = moved(input[0], corner % 2 * 0.2, corner / 2 * 0.15);
        vertex.color.r = corner / 3.0;
        output.Append(vertex);
    }
}

[maxvertexcount(4)] void ribbons(line Varyings input[2], inout TriangleStream<Varyings> output) {
    for (uint corner = 0; corner < 4; ++corner) {
        output.Append(moved(input[corner / 2], corner % 2 * 0.1, corner % 2 * 0.07));
    }
}

// None to three copies of each triangle.
[maxvertexcount(9)]
void copies(triangle Varyings input[3], uint primitive : SV_PrimitiveID,
            inout TriangleStream<Varyings> output) {
    for (uint copy = 0; copy < primitive % 4; ++copy) {
        for (uint corner = 0; corner < 3; ++corner) {
            Varyings vertex = moved(input[corner], copy * 0.11, copy * -0.07);
            vertex.color.g = corner / 2.0;
            output.Append(vertex);
        }
        output.RestartStrip();
    }
}

[instance(3)] [maxvertexcount(3)]
void instances(triangle Varyings input[3], uint instance : SV_GSInstanceID,
               inout TriangleStream<Varyings> output) {
    for (uint corner = 0; corner < 3; ++corner) {
        Varyings vertex = moved(input[corner], instance * 0.13, instance * 0.05);
        vertex.color.b = instance / 2.0;
        output.Append(vertex);
    }
}

[maxvertexcount(4)] void outlines(triangle Varyings input[3], inout LineStream<Varyings> output) {
    for (uint corner = 0; corner < 4; ++corner) {
        output.Append(input[corner % 3]);
    }
}

[maxvertexcount(3)] void corners(triangle Varyings input[3], inout PointStream<Varyings> output) {
    for (uint corner = 0; corner < 3; ++corner) {
        output.Append(input[corner]);
    }
}

// These two take their colours from the adjacent vertices.
[maxvertexcount(3)]
void adjacent_triangles(triangleadj Varyings input[6], inout TriangleStream<Varyings> output) {
    for (uint corner = 0; corner < 3; ++corner) {
        Varyings vertex = input[2 * corner];
        vertex.color = input[2 * corner + 1].color;
        output.Append(vertex);
    }
}

[maxvertexcount(4)] void adjacent_lines(lineadj Varyings input[4], inout TriangleStream<Varyings> output) {
    for (uint corner = 0; corner < 4; ++corner) {
        Varyings vertex = moved(input[1 + corner / 2], corner % 2 * 0.1, corner % 2 * 0.07);
        vertex.color = input[corner / 2 * 3].color;
        output.Append(vertex);
    }
}
