/// A geometry shader has a thread for each instance of each primitive. It reads its vertices from the ESGS
/// ring, writes those that it emits to the GSVS ring, and signals each emit and cut by a message. Its code
/// also holds the copy shader, which has a thread for each emitted vertex of one stream, and loads and
/// exports it.
#include <durango/links/geometry_message.hpp>
#include <durango/spirv/hlsl_stages.hpp>
#include <durango/spirv/memory_access.hpp>
#include <durango/spirv/ring_abi.hpp>
#include <durango/spirv/variables.hpp>

#include <set>

namespace durango::detail::spirv {
namespace {

constexpr unsigned most_input_vertices = 6;
constexpr unsigned most_emitted_words = 1024;
constexpr unsigned most_instances = 32;

class GeometryAbi final : public RingAbi {
public:
    explicit GeometryAbi(Translation& translation)
        : RingAbi(translation, isa::Stage::geometry), copied_(t_.ir.parameter(IrType::i32)),
          emitted_(t_.ir.scratch_array(1)), copy_shader_(t_.ir.new_label()) {
        while (vgprs_.size() < most_input_vertices + 2) {
            vgprs_.push_back(t_.ir.parameter(IrType::i32));
        }
        inputs_.load = [this](Operand vertex, Operand offset) {
            Operand start = vgprs_[0];
            for (unsigned index = 1; index < std::min(rings_.input_vertices, most_input_vertices); ++index) {
                start = select(compare("eq", vertex, index), vgprs_[index], start);
            }
            return load_from_ring(offsetof(isa::RingTable, input_ring),
                                  start + offset * (interleaved_word >> 2), t_.ir.word(0));
        };
        const Label own_code = t_.ir.new_label();
        t_.ir.store(t_.ir.word(0), emitted_);
        t_.ir.branch(compare("eq", copied_, 0), own_code, copy_shader_);
        t_.ir.start_block(own_code);
    }

    bool take_mode(const Instruction& mode) override {
        static const std::map<std::uint32_t, unsigned> inputs{{spv::ExecutionModeInputPoints, 1},
                                                              {spv::ExecutionModeInputLines, 2},
                                                              {spv::ExecutionModeTriangles, 3},
                                                              {spv::ExecutionModeInputLinesAdjacency, 4},
                                                              {spv::ExecutionModeInputTrianglesAdjacency, 6}};
        const std::uint32_t kind = mode.at(1);
        if (inputs.count(kind) != 0) {
            rings_.input_vertices = inputs.at(kind);
        } else if (kind >= spv::ExecutionModeOutputPoints && kind <= spv::ExecutionModeOutputTriangleStrip) {
            rings_.output_corners = kind - spv::ExecutionModeOutputPoints + 1;
        } else if (kind == spv::ExecutionModeOutputVertices) {
            rings_.output_vertices = mode.at(2);
        } else if (kind == spv::ExecutionModeInvocations) {
            rings_.instances = mode.at(2);
        } else {
            return false;
        }
        return true;
    }

    void declare_varyings(const EntryDeclaration& declaration) override {
        RingAbi::declare_varyings(declaration);
        const IrWriter::Prologue prologue(t_.ir);
        for (const Instruction& function : t_.module.instructions) {
            if (const unsigned stream = function.op == spv::OpFunction ? stream_of(function.result) : 0) {
                const Type& type = t_.types[t_.module.definition(function.at(1)).at(1)].inner();
                Annotations annotations;
                annotations.decorations[spv::DecorationStream] = stream;
                connect(false, further_streams_[stream] = make_temporary(t_, type), annotations);
            }
        }
        places_ = t_.ir.scratch_array(static_cast<unsigned>(outputs_.size()) + 1);
    }

    bool prepare_call(const Instruction& call, std::vector<Value>& arguments) override {
        const unsigned stream = stream_of(call.at(0));
        if (stream != 0) {
            const Pointer& vertex = arguments.at(0).pointer.value();
            store(t_, further_streams_.at(stream), {vertex.type, load(t_, vertex)});
            emit_vertex(stream);
        }
        return stream == 0;
    }

    bool translate(const Instruction& instruction) override {
        const spv::Op op = instruction.op;
        const bool has_stream = op == spv::OpEmitStreamVertex || op == spv::OpEndStreamPrimitive;
        const unsigned stream = has_stream ? t_.module.literal(instruction.at(0)).value_or(UINT32_MAX) : 0;
        if (op == spv::OpEmitVertex || op == spv::OpEmitStreamVertex) {
            emit_vertex(stream);
        } else if (op == spv::OpEndPrimitive || op == spv::OpEndStreamPrimitive) {
            send(GeometryMessage::cut, stream);
        } else {
            return false;
        }
        return true;
    }

    std::string signature() const override { return ring_signature({copied_}, vgprs_); }

    void write_outputs() override {
        list_inputs();
        rings_.vertex_size = inputs_.size;
        check_declarations();
        const Label end = t_.ir.new_label();
        t_.ir.jump(end);
        t_.ir.start_block(copy_shader_);
        t_.ir.set_line(t_.options.source, 0);
        for (const unsigned stream : streams_) {
            only_if(compare("eq", copied_, stream + 1), [&] { write_copy_shader(stream); });
        }
        t_.ir.jump(end);
        t_.ir.start_block(end);
    }

private:
    Record* record_for(bool is_input, bool /*is_per_patch*/) override {
        return is_input ? &inputs_ : nullptr;
    }

    Operands system_value(std::uint32_t built_in) override {
        return built_in == spv::BuiltInPrimitiveId    ? Operands{vgprs_[most_input_vertices]}
               : built_in == spv::BuiltInInvocationId ? Operands{vgprs_[most_input_vertices + 1]}
                                                      : Operands{};
    }

    /// The stream for which HLSL's `Append` has become this function, or 0.
    unsigned stream_of(Id function) const {
        const std::string& name = t_.module.annotations(function).name;
        return t_.options.hlsl && name.rfind(append_function, 0) == 0
                   ? static_cast<unsigned>(name[append_function.size()] - '0')
                   : 0;
    }

    void send(unsigned message, unsigned stream) {
        if (stream >= GeometryMessage::streams) {
            throw InputError("a geometry shader has the streams 0 to 3");
        }
        t_.ir.call({}, "amdgcn.s.sendmsg",
                   {t_.ir.word(message | stream << GeometryMessage::stream_shift), t_.ir.word(0)});
    }

    /// Which outputs the code writes is known only at its end. So the offset of each in the ring is a
    /// variable, which the prologue sets and LLVM folds.
    Operand place_of(std::size_t output) {
        return t_.ir.emit(IrType::scratch,
                          "getelementptr i32, " + places_.with_type() + ", i32 " + std::to_string(output));
    }

    unsigned word_stride() const { return rings_.output_vertices * interleaved_word; }

    /// Vertices beyond the declared number are dropped.
    void emit_vertex(unsigned stream) {
        streams_.insert(stream);
        const Operand vertex = t_.ir.load(IrType::i32, emitted_);
        only_if(compare("ult", vertex, rings_.output_vertices), [&] {
            const Operand start = vertex * interleaved_word + lane_number(t_.ir) * 4;
            for (std::size_t output = 0; output < outputs_.size(); ++output) {
                if (outputs_[output].stream == stream) {
                    store_output(output, start);
                }
            }
            t_.ir.store(vertex + 1, emitted_);
            send(GeometryMessage::emit, stream);
        });
    }

    void store_output(std::size_t output, Operand start) {
        const Pointer& pointer = outputs_[output].pointer;
        const auto reached = pointer.storage->reached; // this load must not count as a use
        const Operands words = words_of(pointer);
        pointer.storage->reached = reached;
        const Operand place = t_.ir.load(IrType::i32, place_of(output));
        only_if(compare("ne", place, t_.ir.word(isa::RingTable::unread)), [&] {
            for (unsigned word = 0; word < words.size(); ++word) {
                store_in_ring(offsetof(isa::RingTable, output_ring), start,
                              ring_offset_ + (place + word * word_stride()), {words[word]});
            }
        });
    }

    /// Its first VGPR has the vertex's offset in the ring.
    void write_copy_shader(unsigned stream) {
        std::vector<Port> ports;
        unsigned words = 0;
        for (std::size_t output = 0; output < outputs_.size(); ++output) {
            const Port& port = outputs_[output];
            if (port.stream != stream) {
                continue;
            }
            const bool is_written = port.is_written();
            {
                const IrWriter::Prologue prologue(t_.ir);
                t_.ir.store(t_.ir.word(is_written ? words * word_stride() : isa::RingTable::unread),
                            place_of(output));
            }
            if (is_written) {
                Value value{port.pointer.type};
                while (value.parts.size() < value.type->parts) {
                    value.parts.push_back(load_from_ring(offsetof(isa::RingTable, output_ring), vgprs_[0],
                                                         t_.ir.word(words++ * word_stride())));
                }
                store(t_, port.pointer, value);
                ports.push_back(port);
            }
        }
        if (std::uint64_t{words} * rings_.output_vertices > most_emitted_words) {
            throw InputError("a geometry shader may emit at most 1,024 numbers, but this one declares " +
                             std::to_string(rings_.output_vertices) + " vertices of " +
                             std::to_string(words));
        }
        rings_.output_size = std::max(rings_.output_size, words * word_stride());
        export_ports(ports);
    }

    void check_declarations() {
        if (rings_.instances < 1 || rings_.instances > most_instances) {
            throw InputError("a geometry shader must have from 1 to 32 instances");
        }
        if (rings_.input_vertices < 1 || rings_.input_vertices > most_input_vertices) {
            refuse("a geometry shader whose input is not a point, a line or a triangle");
        }
        if (rings_.output_corners > 1 && !streams_.empty() && *streams_.begin() > 0) {
            throw InputError("a geometry shader with several streams must emit points");
        }
        for (const Port& port : outputs_) {
            if (!port.built_in) {
                rings_.output_streams.push_back(port.stream);
            }
        }
    }

    Operand copied_; // the second system SGPR: 0, or 1 more than the stream of a copy shader's wave
    Operands vgprs_; // each vertex's offset in the ESGS ring, the primitive's number, and the instance
    Operand emitted_;
    Operand places_;
    Label copy_shader_;
    Record inputs_{true};
    std::set<unsigned, std::greater<>> streams_;  // stream 0 comes last, so its clip distances are recorded
    std::map<unsigned, Pointer> further_streams_; // HLSL's outputs for them
};

} // namespace

std::unique_ptr<StageAbi> make_geometry_abi(Translation& translation) {
    return std::make_unique<GeometryAbi>(translation);
}

} // namespace durango::detail::spirv
