/// The traced instructions of the tensor memory accelerator (TMA), which copy a whole tile between global and
/// shared memory. This GPU has no such unit, so the warp makes the accesses to global memory itself.
#pragma once

#include <durango/replay/row_words.hpp>
#include <durango/replay/trace_row.hpp>

namespace durango::detail {

bool is_bulk_copy(std::string_view mnemonic);

/// Reads a line from its width on, and appends `row` and the accesses of its copy.
void parse_bulk_copy(RowWords& words, TraceRow row, WarpTrace& warp);

} // namespace durango::detail
