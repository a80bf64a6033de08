// GLSL's own rules: inputs by name, and numbers that include the first vertex and the first instance.
#version 450
layout(binding = 0) uniform Camera { mat4 transform; } camera;
layout(location = 0) in vec4 position;
layout(location = 1) in vec4 color;
layout(location = 2) in vec4 texcoord;
layout(location = 0) out vec4 tint;
layout(location = 1) out vec2 uv;

void main() {
    gl_Position = camera.transform * position;
    tint = vec4(color.rg, gl_VertexIndex % 8 / 7.0, gl_InstanceIndex % 8 / 7.0);
    uv = texcoord.xy;
}
