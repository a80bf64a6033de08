/// The `args` of dispatches and draws.
#pragma once

#include <durango/parse/scenario_draft.hpp>

namespace durango::detail {

/// Reads one entry of `args`. It fails if the shader does not declare it.
void read_argument(const Field& field, const isa::EntryPoint& entry, ScenarioDraft& scenario,
                   StepArguments& arguments);

/// As much of a matrix, or of a vector, as a value has room for. Numbers that do not fit its shape are kept,
/// for `check_arguments` to refuse.
NumberArgument cut_to_shape(const WorldMatrix& matrix, const isa::Argument& argument);
NumberArgument cut_to_shape(const std::vector<double>& vector, const isa::Argument& argument);

/// Throws `InputError` for an argument that is missing or of the wrong type. Returns what a group needs.
Shader::Needs check_arguments(const StepArguments& arguments, const isa::EntryPoint& entry,
                              const LaunchShape& shape, const Resources& resources);

} // namespace durango::detail
