/// A record holds the inputs or outputs of one vertex or one patch, in the LDS or in a ring in memory.
#pragma once

#include <durango/spirv/translation.hpp>

#include <functional>

namespace durango::detail::spirv {

struct Record {
    /// A variable in it is an array with an element for each vertex.
    bool is_per_vertex = false;
    /// Each moves the word at a byte offset in a vertex's record.
    std::function<Operand(Operand vertex, Operand offset)> load = {};
    std::function<void(Operand vertex, Operand offset, Operand word)> store = {}; ///< null for inputs
    unsigned size = 0;
};

/// A pointer to a variable of this type, at `offset` in the record.
Pointer point_into(Translation& translation, const Record& record, const Type& type, unsigned offset);

Operands load_from_record(Translation& translation, const Pointer& pointer);
void store_in_record(Translation& translation, const Pointer& pointer, const Operands& parts);

} // namespace durango::detail::spirv
