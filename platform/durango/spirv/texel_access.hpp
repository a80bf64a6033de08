/// Accesses to one texel of an image, or to one element of a typed buffer, by its integer coordinates.
#pragma once

#include <durango/spirv/translation.hpp>

namespace durango::detail::spirv {

constexpr IrType four_channels{IrType::f32, 4};
constexpr std::uint32_t all_channels = 15;

/// Without a layer. A cube has the three of a direction.
unsigned axes_of(const Type& image);
/// The image's kind in the name of an intrinsic, such as `.2darray`. Only a sampler sees a cube as one.
std::string dimensions_suffix(const Type& image, bool is_sampled);

/// Of an image that may be multisampled: without the descriptor of its fragment masks.
Operand main_descriptor(Operand descriptor);
Operand samples_of(Operand descriptor);

/// Calls the intrinsic that loads, samples or gathers four channels. `arguments` end before its flags. If it
/// `reports_residency`, a word comes before the channels, which is 0 if every texel was mapped.
Operands call_image_read(IrWriter& ir, const std::string& name, const std::string& overloads,
                         Operands arguments, bool reports_residency, unsigned cache_policy = 0,
                         std::string_view attachment = invariant);

struct Texel {
    const Type& image;
    Operand descriptor;
    Operands coordinates; ///< with the layer
    std::optional<Operand> sample = {};
    std::optional<Operand> level = {};

    /// `operation` is `load`, `store` or an atomic. `data` is what it sends.
    Operand access(const std::string& operation, IrType result, Operands data,
                   unsigned cache_policy = 0) const;
    /// The result is that of `call_image_read`.
    Operands load(bool reports_residency, unsigned cache_policy) const;

private:
    std::string image_suffix() const;
    /// The coordinates, the mip or the stored sample, and the descriptor.
    Operands image_address() const;
};

/// How many integers address a texel.
unsigned texel_coordinates(const Type& image);

} // namespace durango::detail::spirv
