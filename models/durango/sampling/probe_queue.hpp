/// Passes the lines of groups to `WorkMeter::probe` in the order of the groups' launches. Timed groups end in
/// another order, in which they would seem to miss more often than untimed ones.
#pragma once

#include <durango/sampling/work_meter.hpp>

#include <deque>

namespace durango::detail {

class ProbeQueue {
public:
    explicit ProbeQueue(WorkMeter& meter) : meter_(meter) {}

    /// Returns the group's number.
    std::uint64_t add_group() {
        constexpr std::size_t most_groups = 2048; // so that a straggler does not hold up the rest
        if (groups_.size() == most_groups) {
            groups_.front().has_ended = true;
            probe_ended();
        }
        groups_.emplace_back();
        return first_ + groups_.size() - 1;
    }

    void add_lines(std::uint64_t group, const std::vector<std::uint64_t>& lines) {
        constexpr std::size_t most_lines = 8192; // for a group, to bound the host's memory
        if (group < first_) {
            return;
        }
        Group& own = groups_[group - first_];
        if (own.lines + lines.size() > most_lines || group == first_) {
            probe(own);
            meter_.probe(lines);
        } else {
            own.waves.push_back(lines);
            own.lines += lines.size();
        }
    }

    void end_group(std::uint64_t group) {
        if (group >= first_) {
            groups_[group - first_].has_ended = true;
            probe_ended();
        }
    }

    /// Before a skip: the groups that are running will end long after their place in the order. What they
    /// have touched so far still warms the tags.
    void forget_running() {
        for (Group& group : groups_) {
            group.has_ended = true;
        }
        probe_ended();
    }

private:
    struct Group {
        std::vector<std::vector<std::uint64_t>> waves; // the lines of each
        std::size_t lines = 0;
        bool has_ended = false;
    };

    void probe(Group& group) {
        for (const std::vector<std::uint64_t>& lines : group.waves) {
            meter_.probe(lines);
        }
        group.waves.clear();
        group.lines = 0;
    }

    void probe_ended() {
        for (; !groups_.empty() && groups_.front().has_ended; groups_.pop_front(), ++first_) {
            probe(groups_.front());
        }
    }

    WorkMeter& meter_;
    std::deque<Group> groups_;
    std::uint64_t first_ = 0; // the number of the front
};

} // namespace durango::detail
