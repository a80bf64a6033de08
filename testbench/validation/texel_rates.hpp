/// The steps of `texel_rates.yaml`. A CU serves four lanes in a clock, and its filter takes 32 bits of each
/// lane's texels in a clock, so each kind of fetch has a number of clocks for a quad.
#pragma once

#include <array>

namespace durango::validation {

struct TexelRate {
    const char* step;
    const char* name;
    unsigned clocks;

    /// In lanes per nanosecond, at 853 MHz.
    double peak(unsigned compute_units) const { return 4 * compute_units * 0.853 / clocks; }
};

constexpr std::array<TexelRate, 16> texel_rates{{
    {"rgba8", "Bilinear, `rgba8`", 1},
    {"rgba8_srgb", "Bilinear, `rgba8_srgb`", 1},
    {"bc1", "Bilinear, `bc1`", 1},
    {"bc7", "Bilinear, `bc7`", 1},
    {"rgba16f", "Bilinear, `rgba16f`", 2},
    {"bc6h", "Bilinear, `bc6h`", 2},
    {"rgba32f", "Bilinear, `rgba32f`", 4},
    {"point", "Point, `rgba32f`", 1},
    {"load", "Load, `rgba32f`", 1},
    {"gather", "Gather, `rgba8`", 1},
    {"comparison", "Bilinear comparison, `d32f`", 1},
    {"buffer", "Typed buffer, `rgba8`, not coalesced", 1},
    {"trilinear", "Trilinear, `rgba8`", 2},
    {"volume", "Two slices of a volume, `rgba8`", 2},
    {"anisotropic_4", "Anisotropic 4:1 in one mip, `rgba8`", 4},
    {"anisotropic_16", "Anisotropic 16:1 in two mips, `rgba8`", 32},
}};

} // namespace durango::validation
