#pragma once

#include <durango/gltf/camera.hpp>
#include <durango/parse/scene_table.hpp>

namespace durango::detail {

/// A draw's `camera`, which may be left out if the draw has a scene. `defaults` has what the draw gives it.
CameraView read_draw_camera(const std::optional<Field>& field, const Camera& defaults, SceneTable& scenes);

/// `{camera: CAMERA}` or `{inverse_camera: CAMERA}`, as the value of an argument.
WorldMatrix read_camera_matrix(const Field& field, SceneTable& scenes);

} // namespace durango::detail
