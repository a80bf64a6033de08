/// What one wave has done in the LDS since its group's last barrier.
///
/// Between most pairs of barriers the waves only read, or only use atomics. So an instruction's addresses are
/// just copied, and become bits only if there may be a conflict, or too many have been copied.
#pragma once

#include <durango/links/lane_access.hpp>
#include <durango/races/race_log.hpp>

namespace durango::detail {

class LdsLog {
public:
    /// A byte that two waves have used.
    struct Conflict {
        std::uint64_t address;
        std::array<AccessType, 2> kinds;
        std::array<CodePlace, 2> places;

        void report(const std::shared_ptr<const Task>& task, RaceLog& log) const;
    };

    /// Empties it, for a group with so much LDS.
    void reset(Bytes size);
    void add(const LaneAccess& access, AccessType kind, const CodePlace& place);
    /// The other half of a pair lies `distance` further, modulo 2^32. The instruction is at `offset` in the
    /// code.
    void add(const Lanes<std::uint32_t>& addresses, std::uint32_t distance, LaneMask lanes, unsigned size,
             AccessType kind, const CodePlace& code, std::uint64_t offset);

    /// Finds the first race between any two of a group's waves, and empties their logs.
    static std::optional<Conflict> check(const std::vector<LdsLog*>& waves);

private:
    static constexpr std::size_t kinds = 3;

    struct Copied {
        CodePlace place;
        AccessType kind;
        unsigned size;
        LaneMask lanes;
        std::uint32_t distance;
        Lanes<std::uint32_t> addresses;

        template <class Visitor>
        void for_each_range(Visitor visit) const;
    };

    bool has(AccessType kind) const { return (kinds_used_ >> static_cast<unsigned>(kind) & 1) != 0; }
    void set_bits();
    void clear();
    /// The lowest byte that both have used in those ways.
    std::optional<std::uint64_t> first_common(AccessType kind, const LdsLog& other,
                                              AccessType other_kind) const;
    CodePlace place_at(AccessType kind, std::uint64_t address) const;
    std::optional<Conflict> conflict_with(const LdsLog& other) const;

    std::uint64_t size_ = 0;
    unsigned kinds_used_ = 0;
    std::vector<Copied> copied_; // only grows, so that an entry need not be constructed
    std::size_t count_ = 0;
    std::array<std::vector<ByteMask>, kinds> lines_;
    std::array<AddressRange, kinds> bounds_{};  // of the bits that are set
    std::array<CodePlace, kinds> last_dropped_; // from `copied_`
};

} // namespace durango::detail
