/// Images with several layers: arrays and volumes.
#pragma once

#include <durango/core/input_error.hpp>
#include <durango/surface/image_view.hpp>

namespace durango::detail {

/// Throws `InputError` if the surface cannot have so many.
inline Bytes size_with_layers(const Surface& surface, unsigned layers) {
    if (layers < 1 || layers > most_layers) {
        throw InputError("expected 1 to " + std::to_string(most_layers) + " layers");
    }
    return Bytes{layer_pitch(surface) * (layers - 1)} + surface.size();
}

} // namespace durango::detail
