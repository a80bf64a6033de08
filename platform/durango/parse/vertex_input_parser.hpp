/// What a compiled vertex shader fetches, from a draw's `geometry` and `attributes`; and its `stream_out`.
#pragma once

#include <durango/input/field.hpp>
#include <durango/runtime/varyings.hpp>
#include <durango/scenario/pipeline_calls.hpp>
#include <durango/scenario/scenario.hpp>

namespace durango::detail {

bool has_attribute(const PipelineCall& call, const isa::Varying& input);

/// Sets the assembly and the range of a call that has its stages.
void read_vertex_range(const std::optional<Field>& geometry, PipelineCall& call);
/// Only those that the shader has as inputs.
std::vector<PipelineCall::Attribute> read_attributes(const Fields& fields, const isa::EntryPoint& shader,
                                                     const Resources& resources);
std::vector<PipelineCall::StreamOut> read_stream_outs(const Fields& fields, const Resources& resources);

} // namespace durango::detail
