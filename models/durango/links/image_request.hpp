/// An image instruction as the texture unit gets it: a view of a surface, a sampler, and each lane's
/// operands.
#pragma once

#include <durango/links/lanes.hpp>
#include <durango/surface/image_view.hpp>

namespace durango::detail {

/// Each lane's data in the `LaneAccess` are four words, for red, green, blue and alpha: floats, or integers
/// if the format has integers. An atomic has one word.
struct ImageRequest {
    enum class Operation : std::uint8_t {
        fetch, ///< a load, a store or an atomic; the coordinates and the level are whole numbers
        sample,
        gather,
    };

    ImageView view;
    Sampler sampler;
    Operation operation = Operation::fetch;
    unsigned gathered_channel = 0;
    bool compares = false;
    bool skips_unweighted_mip = true; ///< otherwise a trilinear sample always reads two
    bool is_wanted = true;            ///< if the result is unused, the simulator skips the filtering

    /// Across, down, and the layer or depth. A cube's faces are its layers. Those that `sampler` calls
    /// normalised go from 0 to 1.
    std::array<Lanes<double>, 3> coordinates{};
    std::array<Lanes<std::int8_t>, 3> offsets{}; ///< in texels
    Lanes<float> level{}; ///< the level of detail from `view.first_mip`, before the sampler's bias and limits
    Lanes<std::uint8_t> more_probes{};        ///< anisotropic filtering: how many, beyond the first
    std::array<Lanes<float>, 2> probe_step{}; ///< from one probe to the next, in the units of `coordinates`
    Lanes<std::uint8_t> plane{};              ///< the stored sample that a fetch wants
    Lanes<float> reference{};                 ///< what the texels are compared with
};

} // namespace durango::detail
