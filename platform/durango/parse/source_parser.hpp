/// Kernels with a `source`. A step compiles one when it uses it, since that gives its stage.
#pragma once

#include <durango/input/field.hpp>
#include <durango/scenario/scenario.hpp>

namespace durango::detail {

bool has_source(const Field& entry);

/// Reads `{source, entry, defines, options}`.
NamedKernel read_source_kernel(const Field& entry);

/// The index of the kernel that `name` names, compiled for this stage if it has a source. `next` takes the
/// outputs of a vertex or domain shader. Each further use of a source adds a kernel, such as `NAME@pixel`.
std::size_t use_kernel(const Field& name, NamedList<NamedKernel>& kernels, isa::Stage stage,
                       isa::Stage next = isa::Stage::pixel);

/// Compiles the kernels that no step uses, so that their mistakes show. HLSL has no stage, and is only read.
void check_unused_kernels(NamedList<NamedKernel>& kernels);

} // namespace durango::detail
