/// A camera in a right-handed world, with Direct3D's clip space. docs/scenes.md has its defaults.
#pragma once

#include <durango/gltf/space.hpp>

#include <optional>

namespace durango::detail {

struct Camera {
    std::optional<WorldPoint> eye;
    std::optional<WorldPoint> direction;
    std::optional<WorldPoint> look_at;
    std::optional<WorldPoint> up;
    double fov = 60; ///< vertical, in degrees
    bool is_orthographic = false;
    std::optional<double> height; ///< of an orthographic view
    std::optional<double> near;
    std::optional<double> far;
    double aspect = 1;
    std::optional<WorldBox> scene; ///< what the members that are left out are fitted to
};

struct CameraView {
    WorldMatrix view_projection;
    WorldMatrix inverse;
    WorldPoint eye;
    WorldPoint direction;

    /// How far the box's centre is ahead of the eye.
    double depth_of(const WorldBox& box) const;
};

/// Throws `InputError` if the camera lacks a member, or gives no view.
CameraView view_of(const Camera& camera);

} // namespace durango::detail
