/// The part of `KernelWave` that handles images, vertices and pixels.
#include <durango/core/cloned_for.hpp>
#include <durango/links/lane_words.hpp>
#include <durango/shader/kernel_wave.hpp>

#include <cmath>

namespace durango::detail {
namespace {

/// The mip level at which a quad's pixels are one texel apart.
std::int32_t level_of_detail(const LaneAccess::Image& image, unsigned first) {
    float widest = 0;
    for (const unsigned neighbour : {first + 1, first + 2}) {
        const float across = from_fixed(std::int64_t{image.u[neighbour]} - image.u[first]) *
                             static_cast<float>(image.surface->width());
        const float down = from_fixed(std::int64_t{image.v[neighbour]} - image.v[first]) *
                           static_cast<float>(image.surface->height());
        widest = std::max(widest, across * across + down * down);
    }
    return widest > 1 ? to_fixed(std::log2(widest) / 2) : 0;
}

/// The lanes whose texel is not in the image. It also rounds each level of detail down to a mip.
DURANGO_CLONED_FOR("avx2") LaneMask texels_outside(LaneAccess::Image& image) {
    const Surface::Description surface = image.surface->description();
    LaneWords is_outside;
    for (unsigned lane = 0; lane < wave_size; ++lane) {
        const auto mip = static_cast<unsigned>(image.lod[lane]) / fixed_one;
        image.lod[lane] = static_cast<std::int32_t>(mip * fixed_one);
        const auto is_beyond = [shift = std::min(mip, surface.mips)](std::int32_t texel, unsigned size) {
            return static_cast<unsigned>(texel) >= std::max(size >> shift, 1U) ? ~0U : 0;
        };
        is_outside[lane] = (mip >= surface.mips ? ~0U : 0) | is_beyond(image.u[lane], surface.width) |
                           is_beyond(image.v[lane], surface.height);
    }
    return pack_mask(is_outside);
}

} // namespace

void KernelWave::set_image_coordinates(const Kernel::Access& what, LaneAccess& access) {
    const BufferBinding& buffer = shared_->buffers[*what.buffer];
    LaneAccess::Image& image = access.image;
    image.surface = buffer.surface;
    image.base = buffer.address;
    image.filter = what.image->filter;
    image.is_wanted = what.result || what.mapped;
    access.resource = buffer.resource;
    const auto copy = [this](const Expression& from, Lanes<std::int32_t>& to) {
        const Lanes<std::uint64_t>& values = evaluate(from).spread();
        std::transform(values.begin(), values.end(), to.begin(),
                       [](std::uint64_t value) { return static_cast<std::int32_t>(value); });
    };
    copy(what.image->u, image.u);
    copy(what.image->v, image.v);
    const bool is_sampled = image.filter != LaneAccess::Filter::none;
    const unsigned mips = image.surface->description().mips;
    if (what.image->lod) {
        copy(*what.image->lod, image.lod);
    }
    for (unsigned first = 0; !what.image->lod && first < wave_size; first += 4) {
        std::fill_n(&image.lod[first], 4,
                    is_sampled && io_ != nullptr && mips > 1 ? level_of_detail(image, first) : 0);
    }
    access.out_of_range |= is_sampled ? 0 : texels_outside(image) & access.active;
    access.active &= ~access.out_of_range;
    access.out_of_range &= covered_;
}

void KernelWave::load_input(Register index) {
    unloaded_inputs_ &= ~(1U << index);
    io_->read(static_cast<WaveIo::Input>(index - Kernel::first_input), 0, registers_[index].spread());
}

KernelWave::Step KernelWave::run(const Kernel::Interpolate& interpolate) {
    need(interpolate.target);
    if (const Step wait = wait_for_needs()) {
        return wait;
    }
    ++frames_.back().next;
    if (io_ != nullptr) {
        io_->read(WaveIo::Input::attribute, interpolate.attribute, registers_[interpolate.target].spread());
    }
    return emit({Instruction::Kind::vector_alu, Kernel::Interpolate::instructions});
}

KernelWave::Step KernelWave::run(const Kernel::Export& output) {
    for (const Expression& value : output.values) {
        need(value);
    }
    if (const Step wait = wait_for_needs()) {
        return wait;
    }
    ++frames_.back().next;
    for (unsigned index = 0; io_ != nullptr && index < output.values.size(); ++index) {
        io_->write(output.what, output.first + index, lanes_, evaluate(output.values[index]).spread());
    }
    const bool discards = output.what == WaveIo::Output::discard; // which only changes the mask of lanes
    return emit({discards ? Instruction::Kind::scalar_alu : Instruction::Kind::export_data});
}

} // namespace durango::detail
