/// How a shader of one stage meets the hardware: the registers that a wave starts with, its inputs and its
/// outputs. Each input and output is an ordinary variable, which is filled at the start or exported at the
/// end.
#pragma once

#include <durango/spirv/translation.hpp>

namespace durango::detail::spirv {

constexpr unsigned most_varyings = 32;

class StageAbi {
public:
    explicit StageAbi(Translation& translation) : t_(translation) {}
    virtual ~StageAbi() = default;

    /// Gives the inputs and outputs their slots in the order of their declaration, whether they are used or
    /// not.
    virtual void declare_varyings(const EntryDeclaration& declaration);
    /// For an input or output that the code accesses where it lies, in the LDS or a ring.
    virtual std::optional<Pointer> place_in_record(const Instruction& /*variable*/) { return {}; }
    /// Connects the storage of any other input or output variable.
    void connect(bool is_input, const Pointer& pointer, const Annotations& annotations);
    virtual void write_outputs() { export_ports(written_outputs()); }

    /// For the execution modes that only this stage has. Returns false for any other.
    virtual bool take_mode(const Instruction& /*mode*/) { return false; }
    /// May change a call's arguments. Returns false if the call is not to be made.
    virtual bool prepare_call(const Instruction& /*call*/, std::vector<Value>& /*arguments*/) { return true; }

    /// For the instructions that only this stage has. Returns false for any other.
    virtual bool translate(const Instruction& /*instruction*/) { return false; }
    virtual std::string signature() const = 0;
    virtual std::uint32_t extra_rsrc1() const { return 0; }

protected:
    /// A system value, or up to four components at one location.
    struct Port {
        Pointer pointer;
        isa::Varying varying = {};
        std::optional<std::uint32_t> built_in = {};
        bool is_centroid = false;
        bool is_per_sample = false;
        unsigned stream = 0; ///< of a geometry shader

        /// A system value that the code never writes is no output.
        bool is_written() const { return !built_in || pointer.is_reached(); }
    };

    /// Each output's parts, as floats.
    struct Outputs {
        std::map<unsigned, Operands> by_slot;
        std::map<std::uint32_t, Operands> built_ins;

        /// Removes and returns a system value. It is empty if the shader does not write it.
        Operands take(spv::BuiltIn built_in);
    };

    struct Export {
        unsigned target;
        Operands channels; ///< those that are undefined are not written
        bool is_last = false;
    };

    /// Gives nothing for one that this stage lacks.
    virtual Operands system_value(std::uint32_t built_in) = 0;
    virtual Operands read_input(const Port& port);
    /// It takes the system values that it can export.
    virtual void export_outputs(Outputs& /*outputs*/) {}

    static bool is_input_or_output(const Instruction& variable);
    std::optional<std::uint32_t> built_in_of(const Annotations& annotations) const;
    std::vector<Port> ports_of(bool is_input, const Pointer& pointer, Annotations annotations);
    std::vector<Port> written_outputs() const;
    Operands words_of(const Pointer& pointer);
    void export_ports(const std::vector<Port>& ports);
    void emit(const Export& data);
    /// The part of the signature from the function's name on.
    static std::string function_text(const std::string& parameters);

    Translation& t_;
    std::vector<Port> outputs_;

private:
    void find_ports(Port port, const Annotations& annotations, unsigned& location, std::vector<Port>& ports);
    void classify_output(Port& port) const;
    Operands any_system_value(std::uint32_t built_in);

    std::map<std::pair<bool, std::string>, unsigned>
        element_ports_; // so far, of each array that glslang has split
};

std::unique_ptr<StageAbi> make_compute_abi(Translation& translation, const EntryDeclaration& declaration);
std::unique_ptr<StageAbi> make_vertex_abi(Translation& translation);
std::unique_ptr<StageAbi> make_hull_abi(Translation& translation);
std::unique_ptr<StageAbi> make_domain_abi(Translation& translation);
std::unique_ptr<StageAbi> make_geometry_abi(Translation& translation);
std::unique_ptr<StageAbi> make_pixel_abi(Translation& translation);

} // namespace durango::detail::spirv
