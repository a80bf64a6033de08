/// A hull shader is the second wave of a group whose first wave, the vertex shader, leaves the control points
/// in the LDS. It has a thread for each output control point. Its outputs stay in the LDS until its end, and
/// then go to the tessellation ring and the factor ring. A domain shader reads them from the first of those.
#include <durango/spirv/memory_access.hpp>
#include <durango/spirv/ring_abi.hpp>

namespace durango::detail::spirv {
namespace {

constexpr unsigned most_control_points = 32;

/// Returns whether it is a mode of the tessellator.
bool take_tessellator_mode(const Instruction& mode, isa::RingInterface& rings) {
    switch (mode.at(1)) {
    case spv::ExecutionModeIsolines:
        rings.domain = Domain::isolines;
        break;
    case spv::ExecutionModeTriangles:
        rings.domain = Domain::triangles;
        break;
    case spv::ExecutionModeQuads:
        rings.domain = Domain::quads;
        break;
    case spv::ExecutionModeSpacingEqual:
        rings.partitioning = Partitioning::integer;
        break;
    case spv::ExecutionModeSpacingFractionalOdd:
        rings.partitioning = Partitioning::fractional_odd;
        break;
    case spv::ExecutionModeSpacingFractionalEven:
        rings.partitioning = Partitioning::fractional_even;
        break;
    case spv::ExecutionModeVertexOrderCw:
    case spv::ExecutionModeVertexOrderCcw:
        rings.is_clockwise = mode.at(1) == spv::ExecutionModeVertexOrderCw;
        break;
    case spv::ExecutionModePointMode:
        rings.makes_points = true;
        break;
    case spv::ExecutionModeOutputVertices:
        rings.output_vertices = mode.at(2);
        break;
    default:
        return false;
    }
    return true;
}

/// In glslang's HLSL, a generated function calls the source's entry point under such a name.
bool calls_hlsl_entry(const Translation& t, const Instruction& call) {
    return t.options.hlsl && t.module.annotations(call.at(0)).name.rfind('@', 0) == 0;
}

/// glslang passes a private copy of a patch, which a variable index would put into scratch memory. It
/// declares a variable for each member of a control point, so the record has the structure's layout.
void pass_patch_in_place(Translation& t, const Record& record, std::vector<Value>& arguments,
                         std::size_t index) {
    if (index < arguments.size() && arguments[index].pointer) {
        Pointer& pointer = *arguments[index].pointer;
        pointer = point_into(t, record, *pointer.type, 0);
        if (pointer.layout->stride != record.size) {
            refuse("an InputPatch or OutputPatch whose type is not that of the control points");
        }
    }
}

class HullAbi final : public RingAbi {
public:
    explicit HullAbi(Translation& translation)
        : RingAbi(translation, isa::Stage::hull), factor_offset_(t_.ir.parameter(IrType::i32)),
          primitive_(t_.ir.parameter(IrType::i32)), patch_(t_.ir.parameter(IrType::i32)),
          point_(t_.ir.parameter(IrType::i32)) {
        // LLVM would drop its own barrier, since it takes the group to be one wave.
        t_.ir.emit({}, R"(call void asm sideeffect "s_barrier", "~{memory}"())");
        inputs_.load = [this](Operand vertex, Operand offset) {
            const Operand first = patch_ * table_entry(offsetof(isa::RingTable, control_points));
            return t_.ir.load(IrType::i32, lds_address((first + vertex) * padded(inputs_.size) + offset));
        };
        for (Record* const record : {&points_, &constants_}) {
            record->load = [this, record](Operand vertex, Operand offset) {
                return t_.ir.load(IrType::i32, output_address(*record, vertex, offset));
            };
            record->store = [this, record](Operand vertex, Operand offset, Operand word) {
                // glslang stores a nested member to the wrong control point. In HLSL it is always the
                // thread's own.
                t_.ir.store(word, output_address(*record, t_.options.hlsl ? point_ : vertex, offset));
            };
        }
    }

    bool take_mode(const Instruction& mode) override { return take_tessellator_mode(mode, rings_); }

    std::string signature() const override {
        return ring_signature({factor_offset_}, {primitive_, patch_, point_});
    }

    /// To make an `OutputPatch`, glslang would run the control point function again, on undefined inputs.
    bool prepare_call(const Instruction& call, std::vector<Value>& arguments) override {
        if (!t_.options.hlsl) {
            return true;
        }
        const std::string& name = t_.module.annotations(call.at(0)).name;
        const bool is_entry = calls_hlsl_entry(t_, call);
        if (is_entry && std::exchange(has_called_entry_, true)) {
            return false;
        }
        const HlslTessellation& hull = t_.options.hlsl->tessellation;
        if (is_entry || name.rfind(hull.patch_function + "(", 0) == 0) {
            for (const auto& [index, is_input] : is_entry ? hull.entry_patches : hull.function_patches) {
                pass_patch_in_place(t_, is_input ? inputs_ : points_, arguments, index);
            }
        }
        return true;
    }

    void write_outputs() override {
        if (rings_.output_vertices < 1 || rings_.output_vertices > most_control_points) {
            throw InputError("a hull shader must have from 1 to 32 output control points");
        }
        list_inputs();
        rings_.vertex_size = padded(inputs_.size);
        rings_.output_size = output_size();
        t_.ir.emit({}, R"(fence syncscope("workgroup") acq_rel)");
        const Operand patch = patch_ * table_entry(offsetof(isa::RingTable, patch_stride));
        copy_to_ring(false, patch + point_ * table_entry(offsetof(isa::RingTable, vertex_stride)));
        only_if(compare("eq", point_, 0), [&] {
            copy_to_ring(true, patch);
            const Operand place = patch_ * sizeof(TessellationFactors);
            store_in_ring(offsetof(isa::RingTable, factor_ring), place, factor_offset_,
                          factors("SV_TessFactor", 4));
            store_in_ring(offsetof(isa::RingTable, factor_ring),
                          place + offsetof(TessellationFactors, inside), factor_offset_,
                          factors("SV_InsideTessFactor", 2));
        });
    }

private:
    /// An odd number of words puts neighbouring threads into different banks of the LDS.
    static unsigned padded(unsigned size) { return size + 4; }

    unsigned output_size() const { return constants_.size + rings_.output_vertices * padded(points_.size); }

    Operand output_address(const Record& record, Operand vertex, Operand offset) {
        const Operand patch = table_entry(offsetof(isa::RingTable, lds_outputs)) + patch_ * output_size();
        return lds_address(
            (record.is_per_vertex ? patch + vertex * padded(points_.size) + constants_.size : patch) +
            offset);
    }

    Record* record_for(bool is_input, bool is_per_patch) override {
        if (is_input && is_per_patch) {
            refuse("an input of a hull shader that is not a control point's");
        }
        return is_input ? &inputs_ : is_per_patch ? &constants_ : &points_;
    }

    Operands system_value(std::uint32_t built_in) override {
        switch (built_in) {
        case spv::BuiltInPrimitiveId:
            return {primitive_};
        case spv::BuiltInInvocationId:
            return {point_};
        case spv::BuiltInPatchVertices:
            return {table_entry(offsetof(isa::RingTable, control_points))};
        default:
            return {};
        }
    }

    void copy_to_ring(bool per_patch, Operand start) {
        for (RecordPort port : record_outputs_) {
            if (port.value.is_per_patch == per_patch && port.pointer.is_reached()) {
                port.pointer.element = point_;
                write_if_read(port.value, [&](Operand offset) {
                    store_in_ring(offsetof(isa::RingTable, output_ring), start, ring_offset_ + offset,
                                  words_of(port.pointer));
                });
            }
        }
    }

    /// Those that the shader does not write are 0.
    Operands factors(const std::string& semantic, unsigned count) {
        Operands words(count, t_.ir.word(0));
        for (const RecordPort& port : record_outputs_) {
            for (unsigned index = 0; index < count; ++index) {
                if (port.value.varying.semantic == semantic + "[" + std::to_string(index) + "]" &&
                    port.pointer.is_reached()) {
                    words[index] = limited(load(t_, port.pointer)[0]);
                }
            }
        }
        return words;
    }

    /// Applies HLSL's `maxtessfactor` and `pow2`. A factor that culls its patch stays as it is.
    Operand limited(Operand factor) {
        constexpr std::uint32_t fraction_bits = 0x7FFFFF;
        const HlslTessellation hull = t_.options.hlsl ? t_.options.hlsl->tessellation : HlslTessellation{};
        if (hull.largest_factor) {
            factor = select(compare("ogt", factor, *hull.largest_factor), *hull.largest_factor, factor);
        }
        const Operand bits = reinterpret(factor, IrType::i32);
        return hull.rounds_to_power_of_two ? select(compare("ogt", factor, 1),
                                                    (bits + fraction_bits) & t_.ir.word(~fraction_bits), bits)
                                           : bits;
    }

    Operand factor_offset_; // of the wave's patches in the factor ring
    Operand primitive_;
    Operand patch_; // in the group
    Operand point_;
    Record inputs_{true};
    Record points_{true};
    Record constants_;
    bool has_called_entry_ = false;
};

class DomainAbi final : public RingAbi {
public:
    explicit DomainAbi(Translation& translation)
        : RingAbi(translation, isa::Stage::domain), u_(t_.ir.parameter(IrType::f32)),
          v_(t_.ir.parameter(IrType::f32)), patch_offset_(t_.ir.parameter(IrType::i32)),
          primitive_(t_.ir.parameter(IrType::i32)) {
        constants_.load = [this](Operand /*vertex*/, Operand offset) {
            return load_from_ring(offsetof(isa::RingTable, input_ring), patch_offset_ + offset,
                                  t_.ir.word(0));
        };
        points_.load = [this](Operand vertex, Operand offset) {
            return constants_.load(vertex, vertex * points_.size + constants_.size + offset);
        };
    }

    bool take_mode(const Instruction& mode) override { return take_tessellator_mode(mode, rings_); }

    std::string signature() const override { return ring_signature({}, {u_, v_, patch_offset_, primitive_}); }

    bool prepare_call(const Instruction& call, std::vector<Value>& arguments) override {
        if (calls_hlsl_entry(t_, call)) {
            for (const auto& patch : t_.options.hlsl->tessellation.entry_patches) {
                pass_patch_in_place(t_, points_, arguments, patch.first);
            }
        }
        return true;
    }

    void write_outputs() override {
        rings_.vertex_size = points_.size;
        rings_.patch_size = constants_.size;
        RingAbi::write_outputs();
    }

private:
    Record* record_for(bool is_input, bool is_per_patch) override {
        return !is_input ? nullptr : is_per_patch ? &constants_ : &points_;
    }

    Operands system_value(std::uint32_t built_in) override {
        switch (built_in) {
        case spv::BuiltInTessCoord:
            if (!rings_.domain) {
                throw InputError("a domain shader must declare its domain");
            }
            // The coordinates are multiples of 2^-16, so the difference is exact.
            return {u_, v_, rings_.domain == Domain::triangles ? 1 - u_ - v_ : t_.ir.number(IrType::f32, 0)};
        case spv::BuiltInPrimitiveId:
            return {primitive_};
        case spv::BuiltInPatchVertices:
            return {table_entry(offsetof(isa::RingTable, control_points))};
        default:
            return {};
        }
    }

    Operand u_;
    Operand v_;
    Operand patch_offset_; // in the ring
    Operand primitive_;
    Record points_{true};
    Record constants_;
};

} // namespace

std::unique_ptr<StageAbi> make_hull_abi(Translation& translation) {
    return std::make_unique<HullAbi>(translation);
}

std::unique_ptr<StageAbi> make_domain_abi(Translation& translation) {
    return std::make_unique<DomainAbi>(translation);
}

} // namespace durango::detail::spirv
