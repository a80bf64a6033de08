#include <durango/runtime/image_arguments.hpp>

#include <durango/runtime/argument_values.hpp>
#include <durango/surface/cube.hpp>

#include <fmt/core.h>

namespace durango::detail {
namespace {

using ImageDimensions = isa::Argument::Dimensions;

void check_image_use(const isa::Argument& argument, const Surface& surface) {
    const bool is_multisampled = surface.description().samples > 1;
    if (is_multisampled && argument.dimensions != ImageDimensions::two_multisampled) {
        throw InputError(
            "the surface is multisampled; expected a resolve first, or a Texture2DMS in the shader");
    }
    if (may_write(argument) && (is_multisampled || surface.format().block_shift() != 0)) {
        throw InputError("a shader cannot write a surface that is multisampled or has compressed blocks");
    }
}

/// The shape, the mips and the layers that the shader sees.
ImageView view_for(const isa::Argument& argument, const MemoryArgument& memory) {
    const Surface& surface = *memory.surface;
    const unsigned mips = memory.is_stencil ? 1 : surface.description().mips;
    if (memory.mip >= mips) {
        throw InputError(fmt::format("there is no mip {}; expected 0 to {}", *memory.mip, mips - 1));
    }
    if (memory.layer >= memory.layers || (memory.layer && argument.dimensions == ImageDimensions::three)) {
        throw InputError(fmt::format("there is no layer {}; expected 0 to {}, and no volume", *memory.layer,
                                     memory.layers - 1));
    }
    ImageView view{&surface, memory.addresses.first + memory.layer.value_or(0) * layer_pitch(surface)};
    view.shape = argument.dimensions == ImageDimensions::one     ? ImageView::Shape::line
                 : argument.dimensions == ImageDimensions::three ? ImageView::Shape::volume
                 : argument.dimensions == ImageDimensions::cube  ? ImageView::Shape::cube
                                                                 : ImageView::Shape::plane;
    view.is_array = argument.is_array;
    view.first_mip = memory.mip.value_or(0);
    view.mips = memory.mip ? 1 : mips;
    view.layers = memory.layers - memory.layer.value_or(0);
    view.layer_stride = layer_pitch(surface);
    if (view.shape == ImageView::Shape::cube) {
        view.layers = argument.is_array ? view.layers : std::min(view.layers, cube_faces);
        if (surface.width() != surface.height() || view.layers % cube_faces != 0) {
            throw InputError("a cube map needs square faces, and six layers for each cube");
        }
    }
    return view;
}

/// For a part of the surface that is laid out as a surface of its own.
isa::ImageWords describe_part(ImageView view, const Layout& part, const char* format) {
    const Layout::Shape& shape = part.shape();
    const Surface surface(
        {shape.width, shape.height, &find_format(format), shape.tiling, 1, shape.planes, shape.planes});
    view.surface = &surface;
    view.base += part.offset_of(0, 0);
    return isa::encode_image(view);
}

} // namespace

isa::ImageWords image_descriptor(const isa::Argument& argument, const MemoryArgument& memory) {
    if (memory.resource == 0) {
        return {};
    }
    if (memory.surface == nullptr) {
        throw InputError("expected a whole surface, which has a width, a height and a format");
    }
    const Surface& surface = *memory.surface;
    check_image_use(argument, surface);
    ImageView view = view_for(argument, memory);
    if (memory.is_stencil) {
        if (!surface.stencil() || memory.format != nullptr) {
            throw InputError("expected a surface that has a stencil, and no 'format'");
        }
        check_channels(argument, find_format("r8ui"));
        // Direct3D has it in green, and Vulkan in red.
        view.swizzle = {ImageView::Source::red, ImageView::Source::red, ImageView::Source::zero,
                        ImageView::Source::one};
        return describe_part(view, *surface.stencil(), "r8ui");
    }
    const Format& format = memory.format != nullptr ? *memory.format : surface.format();
    check_channels(argument, format);
    if (&format == &surface.format()) {
        return isa::encode_image(view);
    }
    if (format.bytes != surface.format().bytes || format.block_shift() != surface.format().block_shift()) {
        throw InputError(fmt::format("a surface of {} cannot be seen as {}, whose texels have another size",
                                     surface.format().name, format.name));
    }
    Surface::Description description = surface.description();
    description.format = &format;
    const Surface reinterpreted(description);
    view.surface = &reinterpreted;
    return isa::encode_image(view);
}

isa::ImageWords fragment_mask_descriptor(const isa::Argument& argument, const MemoryArgument& memory) {
    if (memory.surface == nullptr || !memory.surface->fragment_masks()) {
        return {};
    }
    const Layout& masks = *memory.surface->fragment_masks();
    return describe_part(view_for(argument, memory), masks, masks.shape().bytes == 1 ? "r8ui" : "r32ui");
}

} // namespace durango::detail
