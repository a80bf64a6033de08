/// Samples, gathers, fetches, writes and queries of images.
#include <durango/spirv/descriptor_loads.hpp>
#include <durango/spirv/memory_access.hpp>
#include <durango/spirv/texel_access.hpp>

#include <utility>

namespace durango::detail::spirv {
namespace {

/// The optional operands at the end of an image instruction.
struct ImageOptions {
    ImageOptions(Translation& t, const Instruction& instruction, std::size_t at) {
        const std::uint32_t mask = instruction.at_or(at++, 0);
        const auto take = [&](std::uint32_t bit) {
            return (mask & bit) != 0 ? t.parts(instruction.at(at++)) : Operands{};
        };
        bias = take(spv::ImageOperandsBiasMask);
        level = take(spv::ImageOperandsLodMask);
        across = take(spv::ImageOperandsGradMask);
        down = take(spv::ImageOperandsGradMask);
        offset = take(spv::ImageOperandsConstOffsetMask | spv::ImageOperandsOffsetMask);
        four_offsets = take(spv::ImageOperandsConstOffsetsMask);
        sample = take(spv::ImageOperandsSampleMask);
        least_level = take(spv::ImageOperandsMinLodMask);
        is_coherent =
            (mask & (spv::ImageOperandsNonPrivateTexelMask | spv::ImageOperandsVolatileTexelMask)) != 0;
        if ((mask & spv::ImageOperandsOffsetsMask) != 0) {
            refuse("the image operand Offsets");
        }
    }

    Operands bias, level, across, down, offset, four_offsets, sample, least_level;
    bool is_coherent;
};

/// The plain opcode of one that also reports whether its texels are mapped.
spv::Op without_residency(spv::Op op) {
    if (op >= spv::OpImageSparseSampleImplicitLod && op <= spv::OpImageSparseDrefGather) {
        return static_cast<spv::Op>(op - spv::OpImageSparseSampleImplicitLod + spv::OpImageSampleImplicitLod);
    }
    return op == spv::OpImageSparseRead ? spv::OpImageRead : op;
}

bool reports_residency(const Instruction& instruction) {
    return without_residency(instruction.op) != instruction.op;
}

const Type& image_type_of(const Value& value, spv::Op expected) {
    if (value.type->op != expected || value.parts.empty()) {
        refuse_as_damaged("an image instruction has no image");
    }
    return expected == spv::OpTypeImage ? *value.type : *value.type->element;
}

/// Each offset has six bits, in a byte of its own.
Operand packed_offset(const Operands& offset) {
    Operand word = offset[0].writer->word(0);
    for (unsigned axis = 0; axis < std::min<std::size_t>(offset.size(), 3); ++axis) {
        word = word | (convert(offset[axis], IrType::i32, true) & 63) << 8 * axis;
    }
    return word;
}

class Sampling {
public:
    Sampling(Translation& translation, const Instruction& instruction)
        : t_(translation), sampled_(t_.value(instruction.at(0))),
          image_(image_type_of(sampled_, spv::OpTypeSampledImage)), given_(t_.parts(instruction.at(1))),
          coordinates_(slice(given_, 0, axes_of(image_))),
          reports_residency_(reports_residency(instruction)) {
        use_sampler_of(t_, sampled_);
        if (image_.dimensions == spv::DimBuffer || image_.is_multisampled) {
            refuse("sampling a buffer or a multisampled image");
        }
    }

    void compare_with(Operand reference) { reference_ = {reference}; }

    void project() {
        const Operand scale = 1 / slice(given_, coordinates_.size(), 1)[0];
        for (Operands* group : {&coordinates_, &reference_}) {
            for (Operand& each : *group) {
                each = each * scale;
            }
        }
    }

    Operands sample(ImageOptions options) {
        if (options.level.empty() && options.across.empty()) {
            require_quads();
        }
        if (image_.dimensions == spv::DimCube && !options.across.empty()) {
            options.across = cube_derivative(options.across);
            options.down = cube_derivative(options.down);
        }
        return call("sample", reference_.empty() ? all_channels : 1, options, address());
    }

    Operands gather(unsigned channel, ImageOptions options) {
        if (!reference_.empty()) {
            options.bias = {}; // glslang passes the reference of HLSL's GatherCmp as a bias too
        }
        if (options.level.empty() && options.bias.empty()) {
            options.level = {t_.ir.number(IrType::f32, 0)};
        }
        if (options.four_offsets.empty()) {
            return call("gather4", 1U << channel, options, address());
        }
        // The last texel of a gather is the one at its offset.
        Operands texels(reports_residency_ ? 1 : 0, t_.ir.word(0));
        for (std::size_t index = 0; index < 4; ++index) {
            options.offset = slice(options.four_offsets, 2 * index, 2);
            const Operands four = call("gather4", 1U << channel, options, address());
            texels.push_back(four.back());
            if (reports_residency_) {
                texels[0] = texels[0] | four[0];
            }
        }
        return texels;
    }

    Operands level_of_detail(const ImageOptions& none) {
        require_quads();
        return call("getlod", 3, none, address());
    }

private:
    void require_quads() const {
        if (t_.entry.stage != isa::Stage::pixel) {
            refuse("sampling without a level of detail outside a pixel shader");
        }
    }

    Operand cube(const char* what) {
        return t_.ir.call(IrType::f32, std::string("amdgcn.cube") + what, coordinates_);
    }

    Operands address() {
        Operands result = coordinates_;
        // A query of the level of detail has no layer.
        const bool has_layer = image_.has_layers && given_.size() > result.size();
        const Operand layer =
            has_layer ? intrinsic("rint", {given_[result.size()]}) : t_.ir.number(IrType::f32, 0);
        if (image_.dimensions == spv::DimCube) {
            // The hardware takes a place from 1 to 2 on a face, and counts eight faces to a layer.
            const Operand scale = 1 / absolute(cube("ma"));
            return {cube("sc") * scale + 1.5, cube("tc") * scale + 1.5, maximum(layer, 0) * 8 + cube("id")};
        }
        if (image_.has_layers) {
            result.push_back(layer);
        }
        return result;
    }

    /// How far a step of the direction moves the place on its face, by the quotient rule.
    Operands cube_derivative(const Operands& step_of_direction) {
        const Operands step = slice(step_of_direction, 0, 3);
        const Operand major = cube("ma");
        const Operand on_z = compare("oge", cube("id"), 4);
        const Operand on_x = compare("olt", cube("id"), 2);
        const Operand sign = intrinsic("copysign", {t_.ir.number(IrType::f32, 1), major});
        const Operand s = select(on_x, -step[2] * sign, select(on_z, step[0] * sign, step[0]));
        const Operand t = select(on_x | on_z, -step[1], step[2] * sign);
        const Operand scale = 1 / absolute(major);
        const Operand growth = select(on_x, step[0], select(on_z, step[2], step[1])) * sign * 2 * scale;
        return {(s - cube("sc") * growth) * scale, (t - cube("tc") * growth) * scale};
    }

    Operands call(std::string name, unsigned channels, const ImageOptions& options, const Operands& address) {
        const auto mark = [&](const Operands& operand, const char* suffix) {
            name += operand.empty() ? "" : suffix;
        };
        mark(reference_, ".c");
        mark(options.bias, ".b");
        mark(options.level, ".l");
        mark(options.across, ".d");
        mark(options.least_level, ".cl");
        mark(options.offset, ".o");
        const std::string overloads = std::string(".f32") + (options.bias.empty() ? "" : ".f32") +
                                      (options.across.empty() ? "" : ".f32");
        Operands arguments{t_.ir.word(channels)};
        if (!options.offset.empty()) {
            arguments.push_back(packed_offset(options.offset));
        }
        for (const Operands* group : {&options.bias, &std::as_const(reference_), &options.across,
                                      &options.down, &address, &options.level, &options.least_level}) {
            for (const Operand& each : *group) {
                arguments.push_back(convert(each, IrType::f32, true));
            }
        }
        arguments.insert(arguments.end(), {sampled_.parts[0], sampled_.parts[1], t_.ir.flag(false)});
        return call_image_read(t_.ir, name + dimensions_suffix(image_, true), overloads, arguments,
                               reports_residency_);
    }

    Translation& t_;
    const Value& sampled_;
    const Type& image_;
    const Operands& given_;
    Operands coordinates_;
    Operands reference_;
    bool reports_residency_;
};

Operands translate_sample(Translation& t, const Instruction& instruction) {
    // The eight opcodes count in binary: an explicit level, a comparison and a projection.
    const unsigned variant = without_residency(instruction.op) - spv::OpImageSampleImplicitLod;
    const bool compares = (variant & 2) != 0;
    Sampling sampling(t, instruction);
    if (compares) {
        sampling.compare_with(t.scalar(instruction.at(2)));
    }
    if ((variant & 4) != 0) {
        sampling.project();
    }
    return sampling.sample({t, instruction, compares ? 3U : 2U});
}

Operands translate_gather(Translation& t, const Instruction& instruction) {
    Sampling sampling(t, instruction);
    const bool compares = without_residency(instruction.op) == spv::OpImageDrefGather;
    if (compares) {
        sampling.compare_with(t.scalar(instruction.at(2)));
    }
    return sampling.gather(compares ? 0 : t.module.literal(instruction.at(2)).value_or(0) % 4,
                           {t, instruction, 3});
}

Operands translate_texel(Translation& t, const Instruction& instruction) {
    const bool writes = instruction.op == spv::OpImageWrite;
    const Value& image = t.value(instruction.at(0));
    const ImageOptions options(t, instruction, writes ? 3 : 2);
    const auto first = [](const Operands& parts) {
        return parts.empty() ? std::nullopt : std::optional(parts[0]);
    };
    Texel texel{image_type_of(image, spv::OpTypeImage), image.parts[0], t.parts(instruction.at(1)),
                first(options.sample), first(options.level)};
    for (std::size_t axis = 0; axis < std::min(options.offset.size(), texel.coordinates.size()); ++axis) {
        texel.coordinates[axis] = texel.coordinates[axis] + options.offset[axis];
    }
    const bool is_coherent = options.is_coherent || (image.origin != nullptr && image.origin->is_coherent);
    if (!writes) {
        if (is_coherent) {
            pin_next_access(t.ir);
        }
        return texel.load(reports_residency(instruction), is_coherent ? glc : 0);
    }
    Operands channels = t.parts(instruction.at(2));
    channels.resize(4, t.ir.word(0));
    for (Operand& channel : channels) {
        channel = coerce(channel, IrType::f32);
    }
    texel.access("store", {}, {join(channels)}, is_coherent ? glc : 0);
    return {};
}

Operands translate_query(Translation& t, const Instruction& instruction) {
    const Value& value = t.value(instruction.at(0));
    const Type& image = image_type_of(value, spv::OpTypeImage);
    if (image.dimensions == spv::DimBuffer) {
        return {split(value.parts[0])[2]};
    }
    if (instruction.op == spv::OpImageQuerySamples) {
        return {samples_of(value.parts[0])};
    }
    const Operand level =
        instruction.op == spv::OpImageQuerySizeLod ? t.scalar(instruction.at(1)) : t.ir.word(0);
    Operands size = split(t.ir.call(four_channels,
                                    "amdgcn.image.getresinfo" + dimensions_suffix(image, true) + ".v4f32.i32",
                                    {t.ir.word(all_channels), convert(level, IrType::i32, true),
                                     main_descriptor(value.parts[0]), t.ir.word(0), t.ir.word(0)}));
    if (image.dimensions == spv::DimCube) {
        size[2] = binary("udiv", reinterpret(size[2], IrType::i32), 6);
    }
    return instruction.op == spv::OpImageQueryLevels ? Operands{size[3]} : size;
}

/// The result may have more channels than the instruction wants.
std::optional<Operands> image_result(Translation& t, const Instruction& instruction) {
    const spv::Op op = without_residency(instruction.op);
    switch (op) {
    case spv::OpImageSparseTexelsResident:
        return Operands{compare("eq", t.scalar(instruction.at(0)), 0)};
    case spv::OpImageGather:
    case spv::OpImageDrefGather:
        return translate_gather(t, instruction);
    case spv::OpImageFetch:
    case spv::OpImageRead:
        return translate_texel(t, instruction);
    case spv::OpImageQuerySizeLod:
    case spv::OpImageQuerySize:
    case spv::OpImageQueryLevels:
    case spv::OpImageQuerySamples:
        return translate_query(t, instruction);
    case spv::OpImageQueryLod:
        return Sampling(t, instruction).level_of_detail({t, instruction, 2});
    default:
        if (op < spv::OpImageSampleImplicitLod || op > spv::OpImageSampleProjDrefExplicitLod) {
            return {};
        }
        return translate_sample(t, instruction);
    }
}

} // namespace

bool translate_image(Translation& t, const Instruction& instruction) {
    if (instruction.op == spv::OpSampledImage) {
        t.define(instruction, {t.scalar(instruction.at(0)), t.scalar(instruction.at(1))});
    } else if (instruction.op == spv::OpImage) {
        t.define(instruction, {t.scalar(instruction.at(0))});
    } else if (instruction.op == spv::OpImageWrite) {
        translate_texel(t, instruction);
    } else if (const std::optional<Operands> channels = image_result(t, instruction)) {
        t.define(instruction, slice(*channels, 0, t.types[instruction.type].parts));
    } else {
        return false;
    }
    return true;
}

} // namespace durango::detail::spirv
