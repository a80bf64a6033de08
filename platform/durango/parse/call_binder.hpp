/// Gives a call's shaders the values that a camera or a scene offers.
#pragma once

#include <durango/parse/argument_parser.hpp>
#include <durango/scenario/pipeline_calls.hpp>

namespace durango::detail {

class CallBinder {
public:
    CallBinder(PipelineCall& call, const NamedList<NamedKernel>& kernels) : call_(call), kernels_(kernels) {}

    /// Calls `give(argument, arguments)` for each stage that uses an argument of this name and kind, and has
    /// no value for it yet.
    template <class Giver>
    void offer(const std::string& name, isa::Argument::Kind kind, Giver give) const {
        for (auto& [stage, use] : call_.stages) {
            const isa::EntryPoint& entry = *kernels_[use.kernel].compiled->entry;
            const isa::Argument* argument = declared_argument(entry, name);
            const auto is_given = [&values = use.arguments.values](const isa::Argument& one) {
                return values.count(one.name) + values.count(one.alias) > 0;
            };
            if (argument != nullptr && argument->kind == kind && argument->is_used && !is_given(*argument) &&
                !(kind == isa::Argument::Kind::value && argument->parent &&
                  is_given(entry.arguments[*argument->parent]))) {
                give(*argument, use.arguments);
            }
        }
    }

    /// A matrix or a vector.
    template <class Numbers>
    void offer_numbers(const std::string& name, const Numbers& numbers) const {
        offer(name, isa::Argument::Kind::value, [&](const isa::Argument& argument, StepArguments& arguments) {
            arguments.values[name] = cut_to_shape(numbers, argument);
        });
    }

    /// Whether any stage has a value for it.
    bool has(const std::string& name) const {
        return std::any_of(call_.stages.begin(), call_.stages.end(),
                           [&](const auto& stage) { return stage.second.arguments.values.count(name) > 0; });
    }

private:
    PipelineCall& call_;
    const NamedList<NamedKernel>& kernels_;
};

} // namespace durango::detail
