/// What the stages before the rasteriser have in common: records in the LDS and in the rings, and the export
/// of vertices. isa/ring_interface.hpp describes the layout. They all use LLVM's convention for vertex
/// shaders.
#pragma once

#include <durango/spirv/records.hpp>
#include <durango/spirv/stage_abi.hpp>

namespace durango::detail::spirv {

class RingAbi : public StageAbi {
public:
    RingAbi(Translation& translation, isa::Stage stage);

    void declare_varyings(const EntryDeclaration& declaration) override;
    std::optional<Pointer> place_in_record(const Instruction& variable) override;
    /// Those of a vertex or domain shader go to the rasteriser, the LDS or the ESGS ring.
    void write_outputs() override;

protected:
    /// In the ESGS and GSVS rings a wave's 64 lanes have each word side by side, so that stores coalesce.
    static constexpr unsigned interleaved_word = 256;

    struct RecordPort {
        Pointer pointer; ///< without a vertex
        isa::RingValue value;
    };

    /// Null leaves such a variable to the thread.
    virtual Record* record_for(bool /*is_input*/, bool /*is_per_patch*/) { return nullptr; }
    /// The position goes to target 12, the point's size to 13, distances to 14 and 15, and the rest to
    /// parameters.
    void export_outputs(Outputs& outputs) override;

    /// Fills in `RingInterface::inputs`, once the code is translated.
    void list_inputs();
    /// Lists an output, and calls `write` with its offset if the next stage reads it.
    void write_if_read(const isa::RingValue& value, const std::function<void(Operand offset)>& write);
    /// The values of a port, as the stages link them.
    std::vector<RecordPort> values_of(const Port& port, bool is_per_patch) const;

    /// From the `isa::RingTable`.
    Operand table_entry(std::size_t offset, IrType type = IrType::i32);
    /// `descriptor` is a ring's offset in that table. Loads pass the L1, since a ring is reused.
    Operand load_from_ring(std::size_t descriptor, Operand offset, Operand wave_offset);
    void store_in_ring(std::size_t descriptor, Operand offset, Operand wave_offset, const Operands& words);
    Operand lds_address(Operand offset);

    /// The last user data, `table_`, and the first system SGPR, as parameters of the function.
    std::string ring_parameters() const;
    /// The signature of a stage that fetches no vertices. `sgprs` follow the `ring_parameters`.
    std::string ring_signature(const Operands& sgprs, const Operands& vgprs) const;

    isa::RingInterface& rings_;
    Operand table_;
    Operand ring_offset_; ///< the first system SGPR: where the wave's outputs start in their ring
    std::vector<RecordPort> record_inputs_;
    std::vector<RecordPort> record_outputs_;
};

} // namespace durango::detail::spirv
