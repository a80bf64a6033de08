/// The keys of a `draw` and of its three kinds of geometry, and the values that they choose among.
#pragma once

#include <durango/gltf/scene.hpp>
#include <durango/parse/render_state_keys.hpp>

namespace durango::detail {

Choices<unsigned> index_sizes();
Choices<Geometry::Topology> shape_topologies();
Choices<Topology> vertex_topologies();
Choices<Scene::Material::AlphaMode> alpha_modes();
/// The sign with which depths are sorted.
Choices<double> sort_orders();

Keys draw_keys();
/// `geometry` as shapes in screen space, as a compiled shader's vertices, and as a scene.
const Keys& shape_keys();
const Keys& fullscreen_keys();
const Keys& vertex_range_keys();
const Keys& scene_keys();
const Keys& attribute_keys();
const Keys& stream_out_keys();

} // namespace durango::detail
