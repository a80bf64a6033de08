/// A vertex shader fetches each input through a typed buffer descriptor of its own, at the vertex's or the
/// instance's element.
#include <durango/spirv/ring_abi.hpp>
#include <durango/spirv/texel_access.hpp>

#include <fmt/core.h>

namespace durango::detail::spirv {
namespace {

/// In SPI_SHADER_PGM_RSRC1_VS: a wave starts with four VGPRs.
constexpr std::uint32_t four_input_vgprs = 3U << 24;

class VertexAbi final : public RingAbi {
public:
    explicit VertexAbi(Translation& translation)
        : RingAbi(translation, isa::Stage::vertex), buffers_(t_.ir.parameter(IrType::constant)),
          instanced_(t_.ir.parameter(IrType::i32)), vertex_element_(t_.ir.parameter(IrType::i32)),
          instance_element_(t_.ir.parameter(IrType::i32)), vertex_(t_.ir.parameter(IrType::i32)),
          instance_(t_.ir.parameter(IrType::i32)) {
        t_.entry.user_data = {isa::UserData::scratch_descriptor, isa::UserData::argument_block,
                              isa::UserData::vertex_buffers, isa::UserData::instanced_inputs};
        if (t_.options.next_stage != isa::Stage::pixel) {
            t_.entry.user_data.push_back(isa::UserData::rings);
        }
        t_.graphics.ids_include_base = !t_.module.is_hlsl;
    }

    std::string signature() const override {
        return "amdgpu_vs " +
               function_text(fmt::format(
                   "<4 x i32> inreg %scratch, ptr addrspace(4) inreg {}, ptr addrspace(4) inreg {}, "
                   "i32 inreg {}, {}{}, {}, {}, {}",
                   t_.argument_block.text(), buffers_.text(), instanced_.text(),
                   t_.options.next_stage == isa::Stage::pixel ? "" : ring_parameters() + ", ",
                   vertex_element_.with_type(), instance_element_.with_type(), vertex_.with_type(),
                   instance_.with_type()));
    }

    std::uint32_t extra_rsrc1() const override { return four_input_vgprs; }

private:
    Operands system_value(std::uint32_t built_in) override {
        if (built_in == spv::BuiltInInstanceIndex) {
            return {instance_};
        }
        return built_in == spv::BuiltInVertexIndex ? Operands{vertex_} : Operands{};
    }

    Operands read_input(const Port& port) override {
        const Operand address =
            t_.ir.emit(IrType::constant, fmt::format("getelementptr <4 x i32>, {}, i32 {}",
                                                     buffers_.with_type(), port.varying.slot));
        const Operand index =
            select(compare("ne", instanced_ >> port.varying.slot & 1, 0), instance_element_, vertex_element_);
        Type buffer;
        buffer.dimensions = spv::DimBuffer;
        const Texel element{buffer, t_.ir.load(buffer_descriptor, address, invariant), {index}};
        return slice(split(element.access("load", four_channels, {})), 0, port.varying.components);
    }

    Operand buffers_;
    Operand instanced_; ///< a bit for each input
    Operand vertex_element_;
    Operand instance_element_;
    Operand vertex_;
    Operand instance_;
};

} // namespace

std::unique_ptr<StageAbi> make_vertex_abi(Translation& translation) {
    return std::make_unique<VertexAbi>(translation);
}

} // namespace durango::detail::spirv
