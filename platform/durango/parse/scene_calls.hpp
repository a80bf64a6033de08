/// Turns the draw of a scene into a call for each primitive, with its vertices, its matrix and its material.
#pragma once

#include <durango/gltf/camera.hpp>
#include <durango/parse/scenario_draft.hpp>
#include <durango/scenario/pipeline_calls.hpp>

namespace durango::detail {

/// Each call starts as a copy of `common`. If `geometry` selects no primitive, one call draws no vertices.
PipelineCalls read_scene_calls(const Field& geometry, SceneTable::Entry& scene, const PipelineCall& common,
                               const CameraView& view, ScenarioDraft& scenario);

} // namespace durango::detail
