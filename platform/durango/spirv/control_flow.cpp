/// Blocks, branches and calls. A call is replaced by the function's body. The values of a phi and a
/// function's result pass through variables, which LLVM turns into registers again.
#include <durango/core/names.hpp>
#include <durango/spirv/hlsl_buffer_arrays.hpp>
#include <durango/spirv/memory_access.hpp>
#include <durango/spirv/ordered_append.hpp>
#include <durango/spirv/resources.hpp>
#include <durango/spirv/stage_abi.hpp>
#include <durango/spirv/variables.hpp>

namespace durango::detail::spirv {
namespace {

constexpr unsigned deepest_call = 64;

bool translate_extended(Translation& t, const Instruction& instruction) {
    if (instruction.op != spv::OpExtInst) {
        return false;
    }
    const std::string set = t.module.instruction_set(instruction);
    if (set != "GLSL.std.450") {
        if (set.find("DebugInfo") == std::string::npos) {
            refuse("the instruction set " + in_quotes(set));
        }
    } else if (!translate_scalar_function(t, instruction) && !translate_vector_function(t, instruction) &&
               !translate_packing(t, instruction) && !t.abi->translate(instruction)) {
        refuse("instruction " + std::to_string(instruction.at(1)) + " of GLSL.std.450 in this stage");
    }
    return true;
}

void translate_operation(Translation& t, const Instruction& instruction) {
    for (const auto family :
         {translate_memory, translate_composite, translate_arithmetic, translate_extended,
          translate_matrix_product, translate_image, translate_atomic, translate_subgroup}) {
        if (family(t, instruction)) {
            return;
        }
    }
    if (!t.abi->translate(instruction)) {
        instruction.refuse();
    }
}

class InlinedCall {
public:
    /// `end_of_shader` is where a discarded pixel goes.
    InlinedCall(Translation& translation, Label end_of_shader, unsigned depth)
        : t_(translation), end_of_shader_(end_of_shader), depth_(depth), end_(t_.ir.new_label()) {}

    /// Returns the function's result.
    Operands run(Id function, const std::vector<Value>& arguments) {
        const std::vector<Instruction>& all = t_.module.instructions;
        const std::size_t first = t_.module.index_of(function);
        std::size_t last = first + 1;
        for (; last < all.size() && all[last].op != spv::OpFunctionEnd; ++last) {
            note(all[last]);
        }
        if (all[first].op != spv::OpFunction || last == all.size() || labels_.empty()) {
            refuse_as_damaged("a function has no body");
        }
        result_ = make_temporary(t_, t_.types[all[first].type]);
        std::unordered_map<Id, Value> callers = std::exchange(t_.locals, {});
        bind(arguments);
        t_.ir.jump(label(first_block_));
        for (std::size_t at = first + 1; at < last; ++at) {
            t_.move_to(all[at].place);
            translate(all[at]);
        }
        t_.ir.start_block(end_);
        t_.locals = std::move(callers);
        return load(t_, result_);
    }

private:
    struct PhiSource {
        Id phi;
        Id value;
    };

    void note(const Instruction& instruction) {
        t_.ir.spend(1 + instruction.operands.size() / 4);
        if (instruction.op == spv::OpFunctionParameter) {
            parameters_.push_back(instruction.result);
        } else if (instruction.op == spv::OpLabel) {
            first_block_ = labels_.empty() ? instruction.result : first_block_;
            labels_[instruction.result] = t_.ir.new_label();
        } else if (instruction.op == spv::OpPhi) {
            phis_[instruction.result] = make_temporary(t_, t_.types[instruction.type]);
            for (std::size_t at = 0; at < instruction.operands.size(); at += 2) {
                phi_sources_[instruction.at(at + 1)].push_back({instruction.result, instruction.at(at)});
            }
        }
    }

    void bind(const std::vector<Value>& arguments) {
        std::size_t next = 0;
        for (const Id parameter : parameters_) {
            // glslang gives a structured buffer a second parameter for its counter, but does not always pass
            // it.
            if (next > 0 && arguments.size() < parameters_.size() && arguments[next - 1].pointer &&
                is_counter_name(t_.module.annotations(parameter).name)) {
                const Type& type = t_.types[t_.module.definition(parameter).type];
                t_.locals[parameter] = {
                    &type, {}, counter_of(t_, *arguments[next - 1].pointer, type.inner())};
            } else if (next < arguments.size()) {
                t_.locals[parameter] = arguments[next++];
            } else {
                refuse_as_damaged("a call lacks an argument");
            }
        }
    }

    Label label(Id id) const {
        const auto found = labels_.find(id);
        if (found == labels_.end()) {
            refuse_as_damaged("a branch leaves its function");
        }
        return found->second;
    }

    /// Passes this block's values to the phis of its successors. Returns a loop's hint, if it closes one.
    std::string leave_block(std::initializer_list<Id> targets = {}) {
        for (const PhiSource& source : phi_sources_[block_]) {
            store(t_, phis_[source.phi], t_.value(source.value));
        }
        for (const Id target : targets) {
            if (const auto hint = loop_hints_.find(target); hint != loop_hints_.end()) {
                return hint->second;
            }
        }
        return {};
    }

    void note_loop(std::uint32_t control) {
        if ((control & (spv::LoopControlUnrollMask | spv::LoopControlDontUnrollMask)) != 0) {
            const std::string hint = (control & spv::LoopControlUnrollMask) != 0 ? "full" : "disable";
            loop_hints_[block_] =
                ", !llvm.loop " + t_.ir.metadata("distinct !{!self, !{!\"llvm.loop.unroll." + hint + "\"}}");
        }
    }

    void translate_switch(const Instruction& instruction) {
        const Operand selector = t_.scalar(instruction.at(0));
        const std::size_t words = selector.type == IrType::i64 ? 2 : 1;
        std::string text =
            "switch " + selector.with_type() + ", label %b" + std::to_string(label(instruction.at(1))) + " [";
        for (std::size_t at = 2; at < instruction.operands.size(); at += words + 1) {
            const std::uint64_t high = words == 2 ? instruction.at(at + 1) : 0;
            text += " " + t_.ir.constant(selector.type, high << 32 | instruction.at(at)).with_type() +
                    ", label %b" + std::to_string(label(instruction.at(at + words)));
        }
        leave_block();
        t_.ir.emit({}, text + " ]");
    }

    void translate_call(const Instruction& call) {
        if (depth_ == deepest_call) {
            refuse("recursion, or calls that are nested more than 64 deep,");
        }
        std::vector<Value> arguments;
        for (std::size_t at = 1; at < call.operands.size(); ++at) {
            arguments.push_back(t_.value(call.at(at)));
            t_.ir.spend(arguments.back().parts.size());
        }
        if (!t_.abi->prepare_call(call, arguments)) {
            return t_.define(call, load(t_, make_temporary(t_, t_.types[call.type])));
        }
        t_.define(call, InlinedCall(t_, end_of_shader_, depth_ + 1).run(call.at(0), arguments));
        if (t_.options.hlsl && t_.module.annotations(call.at(0)).name.rfind(element_function, 0) == 0) {
            t_.locals.at(call.result).chosen_buffer = slice(load(t_, t_.pointer(call.at(1))), 0, 1)[0];
        }
    }

    void translate(const Instruction& instruction) {
        switch (instruction.op) {
        case spv::OpNop:
        case spv::OpFunctionParameter:
        case spv::OpSelectionMerge:
            return;
        case spv::OpLabel:
            block_ = instruction.result;
            if (!t_.open_loops.empty() && t_.open_loops.back() == label(block_)) {
                t_.open_loops.pop_back();
            }
            return t_.ir.start_block(label(block_));
        case spv::OpLoopMerge:
            t_.open_loops.push_back(label(instruction.at(0)));
            return note_loop(instruction.at(2));
        case spv::OpPhi:
            return t_.define(instruction, load(t_, phis_[instruction.result]));
        case spv::OpBranch:
            return t_.ir.jump(label(instruction.at(0)), leave_block({instruction.at(0)}));
        case spv::OpBranchConditional: {
            const std::string hint = leave_block({instruction.at(1), instruction.at(2)});
            return t_.ir.branch(coerce(t_.scalar(instruction.at(0)), IrType::i1), label(instruction.at(1)),
                                label(instruction.at(2)), hint);
        }
        case spv::OpSwitch:
            return translate_switch(instruction);
        case spv::OpReturnValue:
            store(t_, result_, t_.value(instruction.at(0)));
            return t_.ir.jump(end_);
        case spv::OpReturn:
        case spv::OpUnreachable:
            return t_.ir.jump(end_);
        case spv::OpKill:
        case spv::OpTerminateInvocation:
            translate_operation(t_, instruction);
            return t_.ir.jump(end_of_shader_);
        case spv::OpFunctionCall:
            return translate_call(instruction);
        default:
            return translate_operation(t_, instruction);
        }
    }

    Translation& t_;
    Label end_of_shader_;
    unsigned depth_;
    Label end_;
    Pointer result_;
    std::vector<Id> parameters_;
    Id first_block_ = 0;
    Id block_ = 0;
    std::unordered_map<Id, Label> labels_;
    std::unordered_map<Id, Pointer> phis_;
    std::unordered_map<Id, std::vector<PhiSource>> phi_sources_; ///< by the block that they come from
    std::unordered_map<Id, std::string> loop_hints_;             ///< by the loop's first block
};

} // namespace

void translate_entry_function(Translation& t, Id function) {
    const Label end = t.ir.new_label();
    InlinedCall(t, end, 0).run(function, {});
    t.ir.jump(end);
    t.ir.start_block(end);
    finish_ordered_counts(t);
}

} // namespace durango::detail::spirv
