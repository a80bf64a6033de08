#include <durango/isa/image_operands.hpp>

#include <durango/core/bit_cast.hpp>
#include <durango/core/input_error.hpp>
#include <durango/isa/descriptors.hpp>
#include <durango/isa/level_of_detail.hpp>
#include <durango/surface/cube.hpp>

namespace durango::detail::isa {
namespace {

using LevelSource = ImageOperands::Level;
using AddressWords = Lanes<std::uint32_t>;

/// An instruction's address registers, in their order. Those that it does not have are null.
struct AddressRegisters {
    AddressRegisters(const ImageOperands& operands, const ImageView& view) : axes(axes_of(view)) {
        unsigned used = 0;
        const auto take = [&](bool is_there, unsigned count = 1) {
            const AddressWords* const first = is_there ? operands.address + used : nullptr;
            used += is_there ? count : 0;
            return first;
        };
        offsets = take(operands.has_offset);
        bias = take(operands.has_bias);
        reference = take(operands.compares);
        derivatives = take(operands.level >= LevelSource::derivatives, 2 * axes);
        coordinates = take(true, axes);
        layer = take(operands.has_layer && view.shape != ImageView::Shape::volume);
        sample = take(view.surface->description().samples > 1);
        level = take(operands.level == LevelSource::given);
        least_level = take(operands.has_clamp);
        if (used > operands.address_count) {
            throw InputError("the image's coordinates lie past the wave's last VGPR");
        }
    }

    unsigned axes;
    const AddressWords* offsets;
    const AddressWords* bias;
    const AddressWords* reference;
    const AddressWords* derivatives;
    const AddressWords* coordinates;
    const AddressWords* layer;
    const AddressWords* sample;
    const AddressWords* level;
    const AddressWords* least_level;
};

float float_in(const AddressWords* words, unsigned lane) {
    return words != nullptr ? bit_cast<float>((*words)[lane]) : 0;
}

/// The layer's register holds 8 times the cube's number, plus the face.
unsigned cube_layer_of(const AddressRegisters& registers, const ImageView& view, unsigned lane) {
    const float given = float_in(registers.layer, lane);
    const unsigned number = given > 0 ? static_cast<unsigned>(std::min(given, 0x1p30F)) : 0;
    return std::min(number / 8, view.layers / cube_faces - 1) * cube_faces +
           std::min(number % 8, cube_faces - 1);
}

/// The step from one lane's coordinates to another's. On a cube, whose coordinates go from 1 to 2, both are
/// projected onto the face of the first.
std::array<float, 3> step_between(const AddressRegisters& registers, const ImageView& view, unsigned from,
                                  unsigned to) {
    std::array<float, 3> step{};
    for (unsigned axis = 0; axis < registers.axes; ++axis) {
        step[axis] = float_in(registers.coordinates + axis, to);
    }
    if (view.shape == ImageView::Shape::cube) {
        const unsigned own = cube_layer_of(registers, view, from) % cube_faces;
        if (const unsigned other = cube_layer_of(registers, view, to) % cube_faces; other != own) {
            const auto [s, t, outward] =
                turn_to_face<float>({step[0] - 1.5F, step[1] - 1.5F, 0.5F}, other, own);
            const float scale = 0.5F / std::max(outward, 0x1p-20F);
            step = {s * scale + 1.5F, t * scale + 1.5F};
        }
    }
    for (unsigned axis = 0; axis < registers.axes; ++axis) {
        step[axis] -= float_in(registers.coordinates + axis, from);
    }
    return step;
}

/// From the instruction's derivatives, or else from the lane's quad.
TexelGradients gradients_of(const AddressRegisters& registers, const ImageView& view, unsigned lane) {
    const std::array<unsigned, 3> size = size_of(view, 0);
    const unsigned quad = lane & ~3U;
    TexelGradients gradients{};
    for (unsigned direction = 0; direction < 2; ++direction) {
        std::array<float, 3>& step = gradients[direction];
        if (registers.derivatives == nullptr) {
            step = step_between(registers, view, quad, quad + 1 + direction);
        }
        for (unsigned axis = 0; axis < registers.axes; ++axis) {
            const unsigned index = direction * registers.axes + axis;
            step[axis] = (registers.derivatives != nullptr ? float_in(registers.derivatives + index, lane)
                                                           : step[axis]) *
                         static_cast<float>(size[axis]);
        }
    }
    return gradients;
}

/// As in Direct3D, only a 2D texture is filtered anisotropically.
unsigned most_probes_of(const Sampler& sampler, const ImageView& view) {
    return view.shape == ImageView::Shape::plane ? sampler.anisotropy : 1;
}

void derive_levels(const ImageOperands& operands, const AddressRegisters& registers, ImageRequest& request,
                   LaneMask lanes) {
    const std::array<unsigned, 3> size = size_of(request.view, 0);
    const unsigned most_probes = operands.operation == ImageRequest::Operation::sample
                                     ? most_probes_of(request.sampler, request.view)
                                     : 1;
    LevelOfDetail detail;
    unsigned known = wave_size;
    for_each_lane(lanes, [&](unsigned lane) {
        if (const unsigned source = operands.level == LevelSource::derivatives ? lane : lane & ~3U;
            source != known) {
            known = source;
            detail = level_of_detail(gradients_of(registers, request.view, source), most_probes);
        }
        request.level[lane] = detail.level;
        request.more_probes[lane] = static_cast<std::uint8_t>(detail.probes - 1);
        for (unsigned axis = 0; axis < 2 && detail.probes > 1; ++axis) {
            request.probe_step[axis][lane] = detail.probe_step[axis] / static_cast<float>(size[axis]);
        }
    });
}

Lanes<float> floats_in(const AddressWords* words) {
    return words != nullptr ? bit_cast<Lanes<float>>(*words) : Lanes<float>{};
}

void describe_coordinates(const AddressRegisters& registers, ImageRequest& request) {
    for (unsigned axis = 0; axis < 3; ++axis) {
        const Lanes<float> given = floats_in(axis < registers.axes ? registers.coordinates + axis
                                             : axis == 2           ? registers.layer
                                                                   : nullptr);
        std::copy(given.begin(), given.end(), request.coordinates[axis].begin());
    }
    request.offsets = {};
    for_each_lane(registers.offsets != nullptr ? first_lanes(wave_size) : 0, [&](unsigned lane) {
        for (unsigned axis = 0; axis < 3; ++axis) {
            // Each offset has six bits, with a sign, in a byte of its own.
            request.offsets[axis][lane] = static_cast<std::int8_t>(
                static_cast<std::int8_t>((*registers.offsets)[lane] >> 8 * axis << 2) / 4);
        }
    });
    for_each_lane(request.view.shape == ImageView::Shape::cube ? first_lanes(wave_size) : 0,
                  [&](unsigned lane) {
                      request.coordinates[0][lane] -= 1;
                      request.coordinates[1][lane] -= 1;
                      request.coordinates[2][lane] = cube_layer_of(registers, request.view, lane);
                  });
}

void describe_fetch(const AddressRegisters& registers, ImageRequest& request, LaneAccess& access) {
    for_each_lane(access.active, [&](unsigned lane) {
        const std::uint32_t mip = registers.level != nullptr ? (*registers.level)[lane] : 0;
        std::array<std::uint32_t, 3> at{
            0, 0, registers.layer != nullptr && request.view.is_array ? (*registers.layer)[lane] : 0};
        for (unsigned axis = 0; axis < registers.axes; ++axis) {
            at[axis] = registers.coordinates[axis][lane];
        }
        const std::array<unsigned, 3> size = size_of(request.view, std::min(mip, request.view.mips - 1));
        if (mip >= request.view.mips || at[0] >= size[0] || at[1] >= size[1] || at[2] >= size[2]) {
            access.out_of_range |= LaneMask{1} << lane;
        }
        for (unsigned axis = 0; axis < at.size(); ++axis) {
            request.coordinates[axis][lane] = at[axis];
        }
        request.level[lane] = static_cast<float>(mip);
        request.plane[lane] = static_cast<std::uint8_t>(
            registers.sample != nullptr
                ? std::min((*registers.sample)[lane], request.view.surface->description().stored_samples - 1)
                : 0);
    });
    access.active &= ~access.out_of_range;
}

void describe_sample(const ImageOperands& operands, const AddressRegisters& registers, ImageRequest& request,
                     LaneMask lanes) {
    request.sampler = decode_sampler(operands.sampler);
    request.sampler.is_normalised = request.sampler.is_normalised && !operands.is_unnormalised;
    if (registers.sample != nullptr) {
        throw InputError("a multisampled image cannot be filtered");
    }
    request.gathered_channel = lowest_bit(operands.dmask | 8);
    describe_coordinates(registers, request);
    request.reference = floats_in(registers.reference);
    request.level = floats_in(registers.level);
    if (operands.level != LevelSource::zero && operands.level != LevelSource::given) {
        derive_levels(operands, registers, request, lanes);
    }
    for_each_lane(registers.bias != nullptr ? lanes : 0,
                  [&](unsigned lane) { request.level[lane] += float_in(registers.bias, lane); });
    // The clamp applies after the sampler's bias, which is added later.
    for_each_lane(registers.least_level != nullptr ? lanes : 0, [&](unsigned lane) {
        request.level[lane] =
            std::max(request.level[lane], float_in(registers.least_level, lane) - request.sampler.level_bias);
    });
}

} // namespace

void describe_image_access(const ImageOperands& operands, SurfaceCache& surfaces, ImageRequest& request,
                           LaneAccess& access) {
    request.view = decode_image(operands.image, surfaces);
    if (request.view.surface == nullptr) {
        access.active = 0;
        return;
    }
    if (access.kind == LaneAccess::Kind::atomic && request.view.surface->format().bytes != access.size) {
        throw InputError("an atomic on an image needs a format whose texels have " +
                         std::to_string(access.size) + " bytes");
    }
    if (access.writes() && request.view.surface->format().block_shift() != 0) {
        throw InputError("a shader cannot write an image of compressed blocks");
    }
    request.more_probes = {};
    request.operation = operands.operation;
    request.compares = operands.compares;
    access.request = &request;
    const AddressRegisters registers(operands, request.view);
    operands.operation == ImageRequest::Operation::fetch
        ? describe_fetch(registers, request, access)
        : describe_sample(operands, registers, request, access.active);
}

std::array<Lanes<float>, 2> levels_of_detail(const ImageOperands& operands, SurfaceCache& surfaces) {
    std::array<Lanes<float>, 2> levels{};
    const ImageView view = decode_image(operands.image, surfaces);
    if (view.surface != nullptr) {
        const AddressRegisters registers(operands, view);
        const Sampler sampler = decode_sampler(operands.sampler);
        for (unsigned lane = 0; lane < wave_size; ++lane) {
            const float level =
                level_of_detail(gradients_of(registers, view, lane), most_probes_of(sampler, view)).level;
            levels[0][lane] = std::min(limited_level(sampler, level), static_cast<float>(view.mips - 1));
            levels[1][lane] = level + sampler.level_bias;
        }
    }
    return levels;
}

} // namespace durango::detail::isa
