#pragma once

#include <durango/parse/scene_table.hpp>

namespace durango::detail {

/// A scenario while its steps are read. They compile its kernels, and add the resources of its scenes.
struct ScenarioDraft : ScenarioData {
    SceneTable scenes{*this};
};

} // namespace durango::detail
