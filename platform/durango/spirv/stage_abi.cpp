#include <durango/spirv/stage_abi.hpp>

#include <durango/core/names.hpp>
#include <durango/spirv/constant_arguments.hpp>
#include <durango/spirv/hlsl_stages.hpp>
#include <durango/spirv/memory_access.hpp>

#include <boost/algorithm/string/predicate.hpp>
#include <fmt/core.h>

namespace durango::detail::spirv {
namespace {

constexpr unsigned most_colour_targets = 8;

/// DXC names each input and output after its semantic.
std::string semantic_of(const Annotations& annotations) {
    for (const std::string_view prefix : {"in.var.", "out.var."}) {
        if (annotations.semantic.empty() && annotations.name.compare(0, prefix.size(), prefix) == 0) {
            return annotations.name.substr(prefix.size());
        }
    }
    const bool is_hidden = annotations.semantic.compare(0, hidden_semantic.size(), hidden_semantic) == 0;
    return annotations.semantic.substr(is_hidden ? hidden_semantic.size() : 0);
}

/// An array or a matrix at TEXCOORD2 goes on with TEXCOORD3.
std::string later_semantic(const std::string& semantic, unsigned steps) {
    const std::size_t digits = semantic.find_last_not_of("0123456789") + 1;
    return semantic.empty()
               ? semantic
               : semantic.substr(0, digits) +
                     std::to_string(std::strtoul(semantic.c_str() + digits, nullptr, 10) + steps);
}

} // namespace

Operands StageAbi::Outputs::take(spv::BuiltIn built_in) {
    auto node = built_ins.extract(built_in);
    return node.empty() ? Operands{} : node.mapped();
}

void StageAbi::declare_varyings(const EntryDeclaration& declaration) {
    for (const Id id : declaration.variables) {
        if (is_input_or_output(t_.module.definition(id)) &&
            !t_.module.annotations(id).has(spv::DecorationBuiltIn)) {
            t_.value(id);
        }
    }
}

bool StageAbi::is_input_or_output(const Instruction& variable) {
    return variable.op == spv::OpVariable &&
           (variable.at(0) == spv::StorageClassInput || variable.at(0) == spv::StorageClassOutput);
}

/// glslang does not know SV_PrimitiveID in a domain shader.
std::optional<std::uint32_t> StageAbi::built_in_of(const Annotations& annotations) const {
    if (t_.entry.stage == isa::Stage::domain &&
        equal_ignoring_case(annotations.semantic, isa::primitive_id_semantic) &&
        annotations.has(spv::DecorationPatch)) {
        return spv::BuiltInPrimitiveId;
    }
    return annotations.find(spv::DecorationBuiltIn);
}

/// glslang makes a variable of each element of an array in HLSL, and gives them all the array's semantic.
std::vector<StageAbi::Port> StageAbi::ports_of(bool is_input, const Pointer& pointer,
                                               Annotations annotations) {
    const std::string& name = annotations.name;
    const bool is_element = t_.options.hlsl && !name.empty() && name.back() == ']';
    unsigned& earlier = element_ports_[{is_input, name.substr(0, name.find('[', name.rfind('.') + 1))}];
    if (is_element && earlier > 0) {
        annotations.semantic = later_semantic(annotations.semantic, earlier);
    }
    std::vector<Port> ports;
    unsigned location = 0;
    find_ports({pointer}, annotations, location, ports);
    earlier += is_element ? static_cast<unsigned>(ports.size()) : 0;
    return ports;
}

void StageAbi::find_ports(Port port, const Annotations& annotations, unsigned& location,
                          std::vector<Port>& ports) {
    using Interpolation = isa::Varying::Interpolation;
    t_.ir.spend(16 + port.varying.name.size() / 8);
    isa::Varying& varying = port.varying;
    const Layout& layout = *port.pointer.layout;
    const Type& type = *layout.type;
    location = annotations.find(spv::DecorationLocation).value_or(location);
    varying.name += (varying.name.empty() || annotations.name.empty() ? "" : ".") + annotations.name;
    varying.semantic = varying.semantic.empty() ? semantic_of(annotations) : varying.semantic;
    varying.interpolation = annotations.has(spv::DecorationFlat)            ? Interpolation::flat
                            : annotations.has(spv::DecorationNoPerspective) ? Interpolation::linear
                                                                            : varying.interpolation;
    port.is_centroid = port.is_centroid || annotations.has(spv::DecorationCentroid);
    port.is_per_sample = port.is_per_sample || annotations.has(spv::DecorationSample);
    port.built_in = built_in_of(annotations);
    port.stream = annotations.find(spv::DecorationStream).value_or(port.stream);
    if (annotations.find(spv::DecorationComponent).value_or(0) +
            annotations.find(spv::DecorationIndex).value_or(0) !=
        0) {
        refuse("an input or output with a component or an index");
    }
    if (port.built_in) {
        ports.push_back(port);
    } else if (type.op == spv::OpTypeStruct) {
        for (std::uint32_t index = 0; index < layout.members.size(); ++index) {
            Port member = port;
            member.pointer =
                part_of(port.pointer, *layout.members[index].layout, layout.members[index].offset);
            find_ports(member, t_.module.annotations(type.id, index), location, ports);
        }
    } else if (type.is_array() || type.op == spv::OpTypeMatrix) {
        const unsigned first = location;
        for (unsigned index = 0; index < type.length; ++index) {
            Port element = port;
            element.pointer = part_of(port.pointer, *layout.element, index * layout.stride);
            element.varying.name += fmt::format("[{}]", index);
            element.varying.semantic = later_semantic(varying.semantic, location - first);
            find_ports(element, {}, location, ports);
        }
    } else if (type.scalar.bytes() == 4) {
        varying.location = location++;
        varying.components = static_cast<unsigned>(type.parts);
        varying.scalar = scalar_type_of(type);
        varying.interpolation = type.scalar.is_float() ? varying.interpolation : Interpolation::flat;
        ports.push_back(port);
    } else {
        refuse("an input or output whose components do not have 32 bits");
    }
}

/// A geometry shader's SV_PrimitiveID is a parameter. Hidden distances are system values for the rasteriser.
void StageAbi::classify_output(Port& port) const {
    isa::Varying& varying = port.varying;
    if (t_.entry.stage == isa::Stage::geometry && port.built_in == spv::BuiltInPrimitiveId) {
        port.built_in.reset();
        varying = {varying.name,         isa::primitive_id_semantic,       UINT32_MAX, 0, 1,
                   isa::ScalarType::u32, isa::Varying::Interpolation::flat};
    } else if (t_.options.next_stage == isa::Stage::pixel && port.stream == 0) {
        if (boost::istarts_with(varying.semantic, "SV_ClipDistance")) {
            port.built_in = spv::BuiltInClipDistance;
        } else if (boost::istarts_with(varying.semantic, "SV_CullDistance")) {
            port.built_in = spv::BuiltInCullDistance;
        }
    }
}

void StageAbi::connect(bool is_input, const Pointer& pointer, const Annotations& annotations) {
    for (Port& port : ports_of(is_input, pointer, annotations)) {
        if (!is_input) {
            classify_output(port);
        }
        if (!port.built_in) {
            std::vector<isa::Varying>& list = is_input ? t_.entry.inputs : t_.entry.outputs;
            const bool is_colour = !is_input && t_.entry.stage == isa::Stage::pixel;
            port.varying.slot = is_colour ? port.varying.location : static_cast<unsigned>(list.size());
            if (port.varying.slot >= (is_colour ? most_colour_targets : most_varyings)) {
                throw InputError("a shader may have at most 32 inputs, and 32 outputs or 8 colour targets");
            }
            list.push_back(port.varying);
        }
        if (!is_input) {
            outputs_.push_back(port);
        } else if (port.built_in) {
            // HLSL may declare a system value with fewer components.
            store(t_, port.pointer,
                  {port.pointer.type, slice(any_system_value(*port.built_in), 0, port.pointer.type->parts)});
        } else {
            pointer.storage->inputs[port.pointer.offset] = port.varying.slot;
            store(t_, port.pointer, {port.pointer.type, read_input(port)});
        }
    }
}

Operands StageAbi::any_system_value(std::uint32_t built_in) {
    IrWriter& ir = t_.ir;
    const auto from_lane = [&](double bits) {
        return ir.number(IrType::i64, bits) << convert(lane_number(ir), IrType::i64);
    };
    switch (built_in) {
    case spv::BuiltInSubgroupSize:
        return {ir.word(64)};
    case spv::BuiltInSubgroupLocalInvocationId:
        return {lane_number(ir)};
    case spv::BuiltInSubgroupEqMask:
        return mask_as_words(from_lane(1));
    case spv::BuiltInSubgroupGeMask:
        return mask_as_words(from_lane(-1));
    case spv::BuiltInSubgroupGtMask:
        return mask_as_words(from_lane(-2));
    case spv::BuiltInSubgroupLeMask:
        return mask_as_words(from_lane(2) - 1);
    case spv::BuiltInSubgroupLtMask:
        return mask_as_words(from_lane(1) - 1);
    default:
        Operands parts = system_value(built_in);
        if (parts.empty()) {
            refuse("the system value " + enumerant_name("BuiltIn", built_in) + " as an input of this stage");
        }
        return parts;
    }
}

Operands StageAbi::read_input(const Port& port) {
    throw InputError("a compute shader's only inputs are system values, which '" + port.varying.name +
                     "' is not");
}

std::vector<StageAbi::Port> StageAbi::written_outputs() const {
    std::vector<Port> written;
    std::copy_if(outputs_.begin(), outputs_.end(), std::back_inserter(written),
                 [](const Port& port) { return port.is_written(); });
    return written;
}

Operands StageAbi::words_of(const Pointer& pointer) {
    Operands words = load(t_, pointer);
    for (Operand& word : words) {
        word = coerce(word, IrType::i32);
    }
    return words;
}

void StageAbi::export_ports(const std::vector<Port>& ports) {
    Outputs outputs;
    for (const Port& port : ports) {
        Operands& parts =
            port.built_in ? outputs.built_ins[*port.built_in] : outputs.by_slot[port.varying.slot];
        for (const Operand& word : words_of(port.pointer)) {
            parts.push_back(coerce(word, IrType::f32));
        }
    }
    export_outputs(outputs);
    if (!outputs.built_ins.empty()) {
        const std::uint32_t built_in = outputs.built_ins.begin()->first;
        const auto port = std::find_if(ports.begin(), ports.end(),
                                       [&](const Port& one) { return one.built_in == built_in; });
        const std::string& semantic = port->varying.semantic;
        refuse("the system value " + (semantic.empty() ? enumerant_name("BuiltIn", built_in) : semantic) +
               " as an output of this stage");
    }
}

void StageAbi::emit(const Export& data) {
    IrWriter& ir = t_.ir;
    Operands arguments{ir.word(data.target), ir.word(0)};
    for (unsigned channel = 0; channel < 4; ++channel) {
        arguments.push_back(channel < data.channels.size() ? data.channels[channel]
                                                           : ir.undefined(IrType::f32));
        arguments[1].value |= arguments.back().form == Operand::undefined ? 0 : 1U << channel;
    }
    arguments.insert(arguments.end(),
                     {ir.flag(data.is_last), ir.flag(data.is_last && t_.entry.stage == isa::Stage::pixel)});
    ir.call({}, "amdgcn.exp.f32", arguments);
}

std::string StageAbi::function_text(const std::string& parameters) {
    // As in Direct3D, floats of single precision have no denormals, and no NaN signals.
    return fmt::format(R"(void @{}({}) nounwind "target-cpu"="bonaire" "amdgpu-ieee"="false" )"
                       R"("denormal-fp-math-f32"="preserve-sign,preserve-sign")",
                       function_symbol, parameters);
}

} // namespace durango::detail::spirv
