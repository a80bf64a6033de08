/// The TCP's conflict rule. A beat takes as many clocks as the larger of two counts of distinct lines: the
/// most in one tag bank, and the most that are wanted from one data bank.
#pragma once

#include <durango/texture/pieces.hpp>

namespace durango::detail {

/// Both counts are powers of two. Consecutive lines go round the tag banks, and consecutive words the data
/// banks.
struct Banks {
    static constexpr unsigned most_tag_banks = 16;
    static constexpr unsigned most_data_banks = 32;

    unsigned tags;
    unsigned data; // with 0, they never conflict
};

/// The clocks for one beat of a buffer access or a store.
unsigned beat_cost(const Piece* first, const Piece* end, Banks banks);

/// Fills in the `lookups` of an image fetch. A Load has twice the data banks of a buffer access, and a Sample
/// conflicts only in the tag banks.
void count_lookups(const LaneAccess& access, Banks banks, Pieces& pieces);

} // namespace durango::detail
