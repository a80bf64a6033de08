/// The six faces of a cube map, in Direct3D's order: +x, -x, +y, -y, +z, -z.
#pragma once

#include <array>

namespace durango::detail {

constexpr unsigned cube_faces = 6;

/// For each face, the directions of its across, its down and its outward axis.
constexpr std::array<std::array<std::array<int, 3>, 3>, cube_faces> cube_face_axes{{
    {{{0, 0, -1}, {0, -1, 0}, {1, 0, 0}}},
    {{{0, 0, 1}, {0, -1, 0}, {-1, 0, 0}}},
    {{{1, 0, 0}, {0, 0, 1}, {0, 1, 0}}},
    {{{1, 0, 0}, {0, 0, -1}, {0, -1, 0}}},
    {{{1, 0, 0}, {0, -1, 0}, {0, 0, 1}}},
    {{{-1, 0, 0}, {0, -1, 0}, {0, 0, -1}}},
}};

/// A vector along the three axes of the face `from`, along those of the face `to`.
template <class Number>
std::array<Number, 3> turn_to_face(const std::array<Number, 3>& vector, unsigned from, unsigned to) {
    std::array<Number, 3> turned{};
    for (unsigned axis = 0; axis < 3; ++axis) {
        for (unsigned given = 0; given < 3; ++given) {
            const std::array<int, 3>& a = cube_face_axes[from][given];
            const std::array<int, 3>& b = cube_face_axes[to][axis];
            turned[axis] += vector[given] * static_cast<Number>(a[0] * b[0] + a[1] * b[1] + a[2] * b[2]);
        }
    }
    return turned;
}

struct CubeTexel {
    int x;
    int y;
    unsigned face;
};

/// For a texel that lies one step beyond one edge of its face, the texel on the other side of that edge.
inline CubeTexel across_cube_edge(const CubeTexel& texel, int size) {
    // In half texels from the cube's centre, with the texel folded over the edge.
    const std::array<int, 3> place{2 * texel.x + 1 - size, 2 * texel.y + 1 - size, size - 1};
    for (unsigned face = 0; face < cube_faces; ++face) {
        if (const std::array<int, 3> turned = turn_to_face(place, texel.face, face); turned[2] > size) {
            return {(turned[0] + size - 1) / 2, (turned[1] + size - 1) / 2, face};
        }
    }
    return texel;
}

} // namespace durango::detail
