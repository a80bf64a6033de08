/// Under `--timing off`, the rasteriser calls the CBs and DBs directly. They work in place in memory, so a
/// tile takes no event and no request.
#pragma once

#include <durango/render/direct_lines.hpp>
#include <durango/render/rasteriser.hpp>
#include <durango/render/render_backend.hpp>

namespace durango::detail {

struct UntimedBackends {
    std::vector<RenderBackend*> backends;
    DirectLines lines;
};

/// For the whole of a run.
void use_untimed_backends(Rasteriser& rasteriser, UntimedBackends backends);

} // namespace durango::detail
