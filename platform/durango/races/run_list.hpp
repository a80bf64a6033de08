/// The ranges of memory that a wave has used, with the instruction that used each. A range takes 8 bytes,
/// since every resident wave has such a list, and scattered lanes each add a range.
#pragma once

#include <durango/races/footprint.hpp>

namespace durango::detail {

class RunList {
public:
    /// A range within the address space, of less than 64 KiB.
    class Run {
    public:
        static constexpr std::uint64_t size_limit = 1 << 16;

        explicit Run(AddressRange range) : packed_(range.first * size_limit + (range.end - range.first)) {}

        AddressRange range() const {
            return {packed_ / size_limit, packed_ / size_limit + packed_ % size_limit};
        }
        bool operator<(Run other) const { return packed_ < other.packed_; }

    private:
        std::uint64_t packed_;
    };

    /// Some runs of one instruction.
    struct Batch {
        FootprintPart& part;
        std::size_t site;
        const Run* first;
        const Run* last; // one past it

        const Run* begin() const { return first; }
        const Run* end() const { return last; }
    };

    bool empty() const { return runs_.empty(); }
    void clear();

    /// The ranges that `add` gets from now on belong to this instruction.
    void start_batch(FootprintPart& part, std::size_t site);
    void add(AddressRange range) {
        if (range.first < PageTable::address_limit) { // a wild pointer reaches no memory
            runs_.emplace_back(range);
        }
    }
    void append(const RunList& other);

    template <class Visitor>
    void for_each_batch(Visitor visit) const {
        for (std::size_t index = 0; index < starts_.size(); ++index) {
            const std::size_t end = index + 1 < starts_.size() ? starts_[index + 1].run : runs_.size();
            const Start& start = starts_[index];
            visit(Batch{*start.part, start.site, runs_.data() + start.run, runs_.data() + end});
        }
    }

private:
    struct Start {
        FootprintPart* part;
        std::uint32_t site;
        std::uint32_t run;
    };

    static constexpr std::size_t first_merge = 4096;

    void merge();

    std::vector<Start> starts_;
    std::vector<Run> runs_;
    std::size_t merge_at_ = first_merge;
};

} // namespace durango::detail
