/// Converts between the types of `space.hpp` and those of GLM, whose headers stay in this folder.
#pragma once

#include <durango/gltf/space.hpp>

#include <glm/gtc/type_ptr.hpp>

#include <algorithm>

namespace durango::detail {

inline glm::dvec3 vector_of(const WorldPoint& point) {
    return glm::make_vec3(point.data());
}

inline WorldPoint point_of(const glm::dvec3& vector) {
    return {vector.x, vector.y, vector.z};
}

inline std::array<glm::dvec4, 8> corners_of(const WorldBox& box) {
    std::array<glm::dvec4, 8> corners;
    for (unsigned corner = 0; corner < corners.size(); ++corner) {
        const auto along = [&](unsigned axis) {
            return (corner >> axis & 1) != 0 ? box.max[axis] : box.min[axis];
        };
        corners[corner] = {along(0), along(1), along(2), 1};
    }
    return corners;
}

inline WorldMatrix rows_of(const glm::dmat4& matrix) {
    const glm::dmat4 transposed = glm::transpose(matrix);
    WorldMatrix rows;
    std::copy_n(glm::value_ptr(transposed), rows.size(), rows.begin());
    return rows;
}

} // namespace durango::detail
