#include <durango/render/color_samples.hpp>

namespace durango::detail {
namespace {

unsigned mask_bits_per_sample(const Surface& surface) {
    return surface.description().samples == most_samples ? 4 : 2;
}

} // namespace

void read_color_samples(TileWork& work, PixelMask pixels, ColorSamples& samples) {
    const Surface& surface = work.surface();
    const unsigned size = surface.format().bytes;
    const unsigned count = std::max(work.before, 1U);
    ColorSamples planes;
    for (unsigned plane = 0; plane < count; ++plane) {
        work.read(surface.level(), pixels, plane, planes[plane].data());
    }
    TileBytes masks;
    const unsigned mask_size = count > 1 ? surface.fragment_masks()->shape().bytes : 0;
    if (count > 1) {
        work.read(*surface.fragment_masks(), pixels, 0, masks.data());
    }
    const unsigned bits = mask_bits_per_sample(surface);
    for_each_lane(pixels, [&](unsigned pixel) {
        std::uint32_t mask = 0;
        std::memcpy(&mask, &masks[pixel * mask_size], mask_size);
        for (unsigned sample = 0; sample < surface.description().samples; ++sample) {
            const unsigned plane = std::min(mask >> sample * bits & ((1U << bits) - 1), count - 1);
            std::memcpy(&samples[sample][pixel * size], &planes[plane][pixel * size], size);
        }
    });
}

void write_color_samples(TileWork& work, PixelMask pixels, const ColorSamples& samples) {
    const Surface& surface = work.surface();
    const unsigned size = surface.format().bytes;
    ColorSamples planes;
    for (unsigned plane = 0; plane < work.after; ++plane) {
        std::fill_n(planes[plane].begin(), pixels_per_tile * size, 0);
    }
    TileBytes masks;
    const unsigned mask_size = work.after > 1 ? surface.fragment_masks()->shape().bytes : 0;
    for_each_lane(pixels, [&](unsigned pixel) {
        unsigned used = 0;
        std::uint32_t mask = 0;
        for (unsigned sample = 0; sample < surface.description().samples; ++sample) {
            const std::uint8_t* const color = &samples[sample][pixel * size];
            unsigned plane = 0;
            while (plane < used && std::memcmp(color, &planes[plane][pixel * size], size) != 0) {
                ++plane;
            }
            if (plane == used && used < work.after) {
                std::memcpy(&planes[used++][pixel * size], color, size);
            }
            mask |= std::min(plane, used - 1) << sample * mask_bits_per_sample(surface);
        }
        std::memcpy(&masks[pixel * mask_size], &mask, mask_size);
    });
    for (unsigned plane = 0; plane < work.after; ++plane) {
        work.write(surface.level(), pixels, plane, planes[plane].data());
    }
    if (work.after > 1) {
        work.write(*surface.fragment_masks(), pixels, 0, masks.data());
    }
}

} // namespace durango::detail
