// Two streams of points, for stream-out.
#version 450
layout(triangles) in;
layout(points, max_vertices = 4) out;
layout(location = 0) in vec4 tint[];
layout(location = 0, stream = 0) out vec4 corner;
layout(location = 1, stream = 1) out vec4 sum;

void main() {
    for (int index = 0; index < 3; ++index) {
        corner = gl_in[index].gl_Position;
        EmitStreamVertex(0);
    }
    sum = tint[0] + tint[1] + tint[2];
    EmitStreamVertex(1);
}
