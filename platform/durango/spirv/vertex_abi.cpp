/// A vertex shader fetches each input through a typed buffer descriptor of its own, at the vertex's index.
#include <durango/spirv/ring_abi.hpp>
#include <durango/spirv/texel_access.hpp>

#include <fmt/core.h>

namespace durango::detail::spirv {
namespace {

/// In SPI_SHADER_PGM_RSRC1_VS: a wave starts with four VGPRs, of which the last is the instance.
constexpr std::uint32_t four_input_vgprs = 3U << 24;

class VertexAbi final : public RingAbi {
public:
    explicit VertexAbi(Translation& translation)
        : RingAbi(translation, isa::Stage::vertex), buffers_(t_.ir.parameter(IrType::constant)),
          vertex_(t_.ir.parameter(IrType::i32)), instance_(t_.ir.parameter(IrType::i32)) {
        t_.entry.user_data = {isa::UserData::scratch_descriptor, isa::UserData::argument_block,
                              isa::UserData::vertex_buffers};
        if (t_.options.next_stage != isa::Stage::pixel) {
            t_.entry.user_data.push_back(isa::UserData::rings);
        }
    }

    std::string signature() const override {
        return "amdgpu_vs " +
               function_text(fmt::format(
                   "<4 x i32> inreg %scratch, ptr addrspace(4) inreg {}, ptr addrspace(4) inreg {}, {}{}, "
                   "i32 %step, i32 %primitive, {}",
                   t_.argument_block.text(), buffers_.text(),
                   t_.options.next_stage == isa::Stage::pixel ? "" : ring_parameters() + ", ",
                   vertex_.with_type(), instance_.with_type()));
    }

    std::uint32_t extra_rsrc1() const override { return uses_instance_ ? four_input_vgprs : 0; }

private:
    Operands system_value(std::uint32_t built_in) override {
        if (built_in == spv::BuiltInInstanceIndex) {
            uses_instance_ = true;
            return {instance_};
        }
        return built_in == spv::BuiltInVertexIndex ? Operands{vertex_} : Operands{};
    }

    Operands read_input(const Port& port) override {
        const Operand address =
            t_.ir.emit(IrType::constant, fmt::format("getelementptr <4 x i32>, {}, i32 {}",
                                                     buffers_.with_type(), port.varying.slot));
        Type buffer;
        buffer.dimensions = spv::DimBuffer;
        const Texel element{buffer, t_.ir.load(buffer_descriptor, address, invariant), {vertex_}};
        return slice(split(element.access("load", four_channels, {})), 0, port.varying.components);
    }

    Operand buffers_;
    Operand vertex_;
    Operand instance_;
    bool uses_instance_ = false;
};

} // namespace

std::unique_ptr<StageAbi> make_vertex_abi(Translation& translation) {
    return std::make_unique<VertexAbi>(translation);
}

} // namespace durango::detail::spirv
