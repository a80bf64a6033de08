/// Turns the descriptors and the address registers of an image instruction into a request for the texture
/// unit.
#pragma once

#include <durango/links/image_request.hpp>
#include <durango/links/lane_access.hpp>
#include <durango/surface/surface_cache.hpp>

namespace durango::detail::isa {

/// What the opcode and the fields of an MIMG instruction say about its operands.
struct ImageOperands {
    /// Where the level of detail comes from. A fetch has `zero` or `given`.
    enum class Level : std::uint8_t { quad, zero, given, derivatives, coarse_derivatives };

    ImageRequest::Operation operation = ImageRequest::Operation::fetch;
    Level level = Level::zero;
    bool has_offset = false;
    bool has_bias = false;
    bool compares = false;
    bool has_clamp = false;
    bool can_report_residency = false; ///< with TFE, in the register after its result
    bool is_unnormalised = false;      ///< UNORM
    bool has_layer = false;            ///< DA
    unsigned dmask = 0;

    const std::uint32_t* image = nullptr;          ///< 8 SGPRs
    const std::uint32_t* sampler = nullptr;        ///< 4 SGPRs; null for a fetch
    const Lanes<std::uint32_t>* address = nullptr; ///< consecutive VGPRs
    unsigned address_count = 0;                    ///< how many of them exist
};

/// Fills in `request`, and makes `access` refer to it. The lanes of a fetch outside the image move from
/// `access.active` to `access.out_of_range`. All lanes of a null descriptor become inactive. An inactive lane
/// reads as zeros. Throws `InputError` for a descriptor that is invalid or not supported.
void describe_image_access(const ImageOperands& operands, SurfaceCache& surfaces, ImageRequest& request,
                           LaneAccess& access);

/// What `image_get_resinfo` gives: the width, the height and the depth or layers of a mip, and the mips.
std::array<std::uint32_t, 4> image_size(const std::uint32_t* image, std::uint32_t mip);

/// What `image_get_lod` gives for each lane: the level of detail within the limits, and without them.
std::array<Lanes<float>, 2> levels_of_detail(const ImageOperands& operands, SurfaceCache& surfaces);

} // namespace durango::detail::isa
