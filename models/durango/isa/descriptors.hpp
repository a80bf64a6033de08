/// Buffer, image and sampler descriptors, in the hardware's encoding.
#pragma once

#include <durango/surface/hardware_format.hpp>
#include <durango/surface/surface_cache.hpp>

namespace durango::detail::isa {

using BufferWords = std::array<std::uint32_t, 4>;
using ImageWords = std::array<std::uint32_t, 8>;
using SamplerWords = std::array<std::uint32_t, 4>;

/// With a `stride` of 0 it is addressed in bytes. Without a format it holds words. These throw `InputError`
/// for what the encoding cannot hold.
BufferWords encode_buffer(std::uint64_t base, std::uint64_t size, unsigned stride = 0,
                          const Format* format = nullptr);
/// The words of a wave's 64 lanes are interleaved, so that a spilled register is one coalesced access.
BufferWords encode_scratch(std::uint64_t base);
/// It applies the format's own swizzle, unless the view has one.
ImageWords encode_image(const ImageView& view);
SamplerWords encode_sampler(const Sampler& sampler);

struct BufferView {
    std::uint64_t base;
    std::uint32_t stride;
    std::uint32_t records; ///< bytes, if the stride is 0
    bool is_swizzled;
    bool adds_lane;         ///< to the index
    unsigned element_shift; ///< swizzled: the logarithm of the bytes that stay together
    unsigned index_shift;   ///< swizzled: the logarithm of the records that are interleaved
};

BufferView decode_buffer(const std::uint32_t* words);
HardwareFormat decode_buffer_format(const std::uint32_t* words);

/// Both throw `InputError` for a descriptor that is invalid or not supported.
ImageView decode_image(const std::uint32_t* words, SurfaceCache& surfaces);
Sampler decode_sampler(const std::uint32_t* words);

} // namespace durango::detail::isa
