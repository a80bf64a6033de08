/// The keys of every step but `draw`, and the values that they choose among.
#pragma once

#include <durango/input/keys.hpp>
#include <durango/scenario/scenario.hpp>

namespace durango::detail {

/// The share of writes under `op: mixed`, unless the step gives one.
constexpr double even_mix = 0.5;

Choices<Pattern::Order> traffic_orders();
/// The share of writes.
Choices<double> traffic_operations();
Choices<Traffic::Way> traffic_ways();
Choices<unsigned> display_planes();
Choices<MapRequest::Type> map_types();
/// Whether the context is deferred.
Choices<bool> map_contexts();

/// Those that any step may have, in its body or beside it.
const Keys& common_step_keys();

Keys traffic_keys();
Keys dispatch_keys();
/// Of a flush, which covers every resource unless it names one.
Keys flush_keys();
Keys fence_keys();
Keys clear_keys();
Keys page_mapping_keys();
/// Each kind of copy or coding has some of these.
Keys transfer_keys();
Keys dma_fill_keys();
/// Of one plane, and those with `planes`.
const Keys& plane_keys();
Keys flip_keys();
Keys map_keys();
/// `steps` is the form of the steps inside.
Keys submit_keys(const Form& steps);
Keys repeat_keys(const Form& steps);

} // namespace durango::detail
