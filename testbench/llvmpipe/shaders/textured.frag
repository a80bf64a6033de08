// A combined sampler, and the reciprocal of w in the position.
#version 450
layout(binding = 1) uniform sampler2D plane;
layout(location = 0) in vec4 tint;
layout(location = 1) in vec2 uv;
layout(location = 0) out vec4 result;

void main() { result = 0.4 * (tint + texture(plane, uv)) + 0.1 * gl_FragCoord.w; }
