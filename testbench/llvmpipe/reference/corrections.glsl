// The functions that corrections.py calls in place of GLSL's own.

// llvmpipe's coarse derivatives are fine ones. These take those of the quad's top left pixel.
#define COARSE_x(value) (dFdxFine(value) - mod(floor(gl_FragCoord.y), 2.0) * dFdyFine(dFdxFine(value)))
#define COARSE_y(value) (dFdyFine(value) - mod(floor(gl_FragCoord.x), 2.0) * dFdxFine(dFdyFine(value)))

// llvmpipe's logarithm of the squared footprint is a straight line between powers of two.
float exact_level(float level) { return (floor(2.0 * level) + log2(1.0 + fract(2.0 * level))) / 2.0; }

#define EXACT_TEXTURE(Sampler, Place, direction)                                                    \
    vec4 exact_texture(Sampler image, Place at, float bias) {                                       \
        return textureLod(image, at, exact_level(textureQueryLod(image, at.direction).y) + bias);   \
    }                                                                                               \
    vec4 exact_texture(Sampler image, Place at) { return exact_texture(image, at, 0.0); }
EXACT_TEXTURE(sampler2D, vec2, xy)
EXACT_TEXTURE(sampler2DArray, vec3, xy)
EXACT_TEXTURE(sampler3D, vec3, xyz)
EXACT_TEXTURE(samplerCube, vec3, xyz)
EXACT_TEXTURE(samplerCubeArray, vec4, xyz)

vec4 exact_textureGrad(sampler2D image, vec2 at, vec2 across, vec2 down) {
    const vec2 size = vec2(textureSize(image, 0));
    return textureLod(image, at, log2(max(length(across * size), length(down * size))));
}

// llvmpipe gives each pixel of a cube a level of its own, from the derivatives of its direction. GCN's shaders
// project the directions first, and its texture unit gives a quad one level, from their steps on one face.
float cube_level(vec3 direction, float size) {
    const vec2 is_odd = mod(floor(gl_FragCoord.xy), 2.0);
    const vec3 left = direction - is_odd.x * dFdxFine(direction);
    const vec3 first = left - is_odd.y * dFdyFine(left);
    const vec3 lengths = abs(first);
    const vec3 outward = sign(first) * step(max(lengths.yzx, lengths.zxy), lengths);
    const mat3 quad = mat3(first, first + COARSE_x(direction), first + COARSE_y(direction));
    const vec3 heights = max(outward * quad, 1e-9);
    const vec3 start = first / heights.x;
    return log2(size / 2.0 * max(distance(start, quad[1] / heights.y), distance(start, quad[2] / heights.z)));
}

#define CUBE_TEXTURE(Sampler, Place)                                                     \
    vec4 cube_texture(Sampler image, Place at) {                                         \
        return textureLod(image, at, cube_level(at.xyz, textureSize(image, 0).x));       \
    }
CUBE_TEXTURE(samplerCube, vec3)
CUBE_TEXTURE(samplerCubeArray, vec4)

// llvmpipe's anisotropic filter is a Gaussian ellipse in one mip. This has the ellipse and the level of
// section 7.18.11 of Direct3D 11.3's functional specification, and averages trilinear probes along its axis.
vec4 probed_texture(float anisotropy, sampler2D image, vec2 at, float bias) {
    const vec2 size = vec2(textureSize(image, 0));
    const vec2 across = COARSE_x(at) * size;
    const vec2 down = COARSE_y(at) * size;
    const vec4 isotropic = ISOTROPIC(image, at, bias);
    const vec2 squares = across * across + down * down;
    const vec2 skew = vec2(squares.x - squares.y, 2.0 * (across.x * across.y + down.x * down.y));
    const float major = sqrt((squares.x + squares.y + length(skew)) / 2.0);
    if (anisotropy <= 1.0 || major == 0.0) {
        return isotropic;
    }
    const float minor = max(abs(determinant(mat2(across, down))) / major, major / anisotropy);
    const float probes = clamp(ceil(major / max(minor, 1.0)), 1.0, anisotropy);
    const float angle = atan(skew.y, skew.x) / 2.0;
    const vec2 axis = major * vec2(cos(angle), sin(angle)) / size;
    vec4 sum = vec4(0.0);
    for (float probe = 0.5; probe < probes; ++probe) {
        sum += textureLod(image, at + (probe / probes - 0.5) * axis, log2(minor) + bias);
    }
    return sum / probes;
}

vec4 probed_texture(float anisotropy, sampler2D image, vec2 at) {
    return probed_texture(anisotropy, image, at, 0.0);
}
