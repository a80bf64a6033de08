/// The keys of a scenario's kernels, the operations of the kernel language, and the values that they choose
/// among.
#pragma once

#include <durango/input/keys.hpp>
#include <durango/shader/kernel.hpp>

namespace durango::detail {

/// An operation on the LDS or the GDS.
struct ShareOperation {
    LaneAccess::Kind kind;
    AtomicOperation operation = AtomicOperation::add;
};

enum class ConstantWay { scalar, preloaded, lds, indexed };

Choices<AtomicOperation> atomic_operations();
Choices<ShareOperation> share_operations(bool is_global);
Choices<ConstantWay> constant_ways();
Choices<LaneAccess::Filter> kernel_filters();
/// How many times slower than the full rate each is.
Choices<unsigned> alu_slowdowns();
Choices<Kernel::Await> awaited_accesses();
Choices<Kernel::If::Style> branch_styles();

const Keys& source_kernel_keys();
const Keys& coded_kernel_keys();
const Keys& operation_kinds();

struct OperationKeys {
    Keys load, store, atomic, lds, gds, constant;
    Keys image_load, image_store, sample, interpolate, export_values;
    Keys alu, loop, branch;
};
const OperationKeys& operation_keys();

} // namespace durango::detail
