#include <durango/surface/surface.hpp>

#include <durango/core/input_error.hpp>

namespace durango {

unsigned Surface::Description::most_mips() const {
    return 32U - static_cast<unsigned>(__builtin_clz(std::max(width, height)));
}

void Surface::Description::check() const {
    if (format == nullptr || std::min(width, height) == 0 || std::max(width, height) > largest_edge) {
        throw InputError("expected a format, and a width and height of 1 to " + std::to_string(largest_edge));
    }
    if (!is_power_of_two(format->bytes)) {
        throw InputError(std::string("only vertices and typed buffers can have the format ") + format->name);
    }
    if (mips == 0 || mips > most_mips()) {
        throw InputError("expected 1 to " + std::to_string(most_mips()) + " mips for this size");
    }
    if (!is_power_of_two(samples) || samples > most_samples || !is_power_of_two(stored_samples) ||
        stored_samples > samples) {
        throw InputError("expected 1, 2, 4 or 8 samples, and no more stored ones");
    }
    if (samples > 1 && (tiling != Tiling::thin_2d || mips > 1 || format->block_shift() != 0)) {
        throw InputError("a multisampled surface needs 2d tiling, one mip and a format without blocks");
    }
    if (stored_samples != samples && format->use != Format::Use::color) {
        throw InputError("a depth surface stores all of its samples");
    }
}

Surface::Surface(const Description& description, unsigned pipes) : description_(description), pipes_(pipes) {
    description.check();
    const unsigned block = 1U << format().block_shift();
    for (unsigned mip = 0; mip < description.mips; ++mip) {
        levels_.push_back(append({(width(mip) + block - 1) / block, (height(mip) + block - 1) / block,
                                  format().bytes, description.stored_samples}));
    }
    if (format().use == Format::Use::depth_and_stencil) {
        stencil_ = append({width(), height(), 1, description.samples});
    } else if (format().use == Format::Use::color && description.stored_samples > 1) {
        fragment_masks_ = append({width(), height(), description.samples == most_samples ? 4U : 1U});
    }
}

Layout Surface::append(Layout::Shape shape) {
    shape.tiling = description_.tiling;
    shape.pipes = pipes_;
    Layout layout(shape, divide_up(end_, Layout::alignment) * Layout::alignment);
    end_ = layout.end();
    return layout;
}

} // namespace durango
