#include "synchronisation.hpp"

#include <algorithm>
#include <map>

namespace durango::soak {
namespace {

bool has_text(const Operation& operation, const char* text) {
    return std::any_of(operation.steps.begin(), operation.steps.end(),
                       [text](const std::string& step) { return step.find(text) != std::string::npos; });
}

bool is_on_queue(const Operation& operation) {
    return operation.agent.kind == Agent::Kind::queue;
}

bool flushes_gpu(const Operation& operation) {
    return is_on_queue(operation) && has_text(operation, "flush_gpu_caches");
}

/// For each operation, those that have ended before it starts. Where the machine may or may not order two,
/// they count as ordered, so that a race in this model is one for certain.
class Order {
public:
    Order(const std::vector<Operation>& operations, const std::vector<Synchronisation>& before)
        : operations_(operations) {
        for (std::size_t index = 0; index < operations.size(); ++index) {
            add(index, before[index]);
        }
    }

    bool precedes(std::size_t earlier, std::size_t later) const {
        return before_start_[later].count(earlier) > 0;
    }

private:
    using Ended = std::set<std::size_t>;

    static void join(Ended& to, const Ended& from) { to.insert(from.begin(), from.end()); }

    void add(std::size_t index, const Synchronisation& before) {
        const Operation& operation = operations_[index];
        Ended& in_stream = before_submission_[operation.agent.stream()];
        Ended& in_queue = before_next_start_[operation.agent.id()];
        Ended& all_of_agent = submitted_[operation.agent.id()];
        for (const std::size_t earlier : before.signals) {
            join(in_stream, before_signal_[earlier]);
        }
        for (const std::size_t earlier : before.fences) {
            join(in_queue, before_signal_[earlier]);
        }
        for (std::size_t earlier = 0; earlier < index && has_text(operation, "map: "); ++earlier) {
            const Agent::Kind kind = operations_[earlier].agent.kind;
            join(in_stream,
                 kind == Agent::Kind::queue || kind == Agent::Kind::dma ? before_signal_[earlier] : Ended{});
        }
        const bool is_exclusive = !is_on_queue(operation) || flushes_gpu(operation) ||
                                  has_text(operation, "barrier") || has_text(operation, "isolate") ||
                                  has_text(operation, "map_esram");
        join(in_queue, in_stream);
        join(in_queue, is_exclusive || before.has_barrier ? all_of_agent : Ended{});
        before_start_.push_back(in_queue);
        join(all_of_agent, in_queue);
        all_of_agent.insert(index);
        before_signal_.push_back(all_of_agent);
        join(in_queue, is_exclusive ? all_of_agent : Ended{});
        if (!is_on_queue(operation)) {
            join(in_stream, all_of_agent);
        } else if (!operation.agent.submitter.empty()) {
            wait_for_buffers(index, in_stream);
        }
    }

    /// After a submission, the core waits for its next buffers. The driver has four of its own.
    void wait_for_buffers(std::size_t index, Ended& in_stream) {
        const Agent& agent = operations_[index].agent;
        std::vector<std::size_t>& submissions = submissions_[agent.id()];
        submissions.push_back(index);
        if (const std::size_t buffers = agent.submit_keys.empty() ? 4 : 1; submissions.size() >= buffers) {
            join(in_stream, before_signal_[submissions[submissions.size() - buffers]]);
        }
    }

    const std::vector<Operation>& operations_;
    std::vector<Ended> before_start_;
    std::vector<Ended> before_signal_;               // that follows the operation
    std::map<std::string, Ended> before_submission_; // by stream
    std::map<std::string, Ended> before_next_start_; // this and the next two, by agent
    std::map<std::string, Ended> submitted_;
    std::map<std::string, std::vector<std::size_t>> submissions_;
};

bool surely_meet(const Use& a, const Use& b) {
    const auto holds = [](const Use& all, const Use& other) {
        return all.coverage == Use::Coverage::all &&
               (other.coverage == Use::Coverage::all ? all.first < other.end && other.first < all.end
                                                     : other.coverage == Use::Coverage::some &&
                                                           all.first <= other.first && other.end <= all.end);
    };
    return a.region == b.region && (a.kind != Use::Kind::read || b.kind != Use::Kind::read) &&
           (holds(a, b) || holds(b, a));
}

/// Whether the operation, or an earlier one of its stream, has a `map`.
bool follows_map(const std::vector<Operation>& operations, std::size_t index) {
    return std::any_of(operations.begin(), operations.begin() + static_cast<std::ptrdiff_t>(index) + 1,
                       [&](const Operation& one) {
                           return one.agent.stream() == operations[index].agent.stream() &&
                                  has_text(one, "map: ");
                       });
}

/// A `map` also waits for work that comes later in the plan, if that has been submitted already.
bool may_wait_in_map(const std::vector<Operation>& operations, std::size_t earlier, std::size_t later) {
    const Agent::Kind kind = operations[later].agent.kind;
    return (kind == Agent::Kind::queue || kind == Agent::Kind::dma) && follows_map(operations, earlier);
}

/// Whether the run may stop before its end if `later` does not wait for the signal of `earlier`, which
/// follows a `map`. The stream of `later` could then map the resource a second time, which is an error. Or it
/// could deadlock: the `map` waits for the stream's work, which waits for a fence that comes only after the
/// `map`.
bool is_needed_to_end(const std::vector<Operation>& operations, const std::vector<Synchronisation>& before,
                      std::size_t earlier, std::size_t later) {
    for (std::size_t index = later; index < operations.size(); ++index) {
        if (operations[index].agent.stream() == operations[later].agent.stream() &&
            (!before[index].fences.empty() || has_text(operations[index], "map: "))) {
            return follows_map(operations, earlier);
        }
    }
    return false;
}

/// They race if nothing orders them, or no flush is sure to come between a write in the GPU's caches and an
/// access that cannot see it there.
bool race(const std::vector<Operation>& operations, const Order& order, std::size_t earlier,
          const Use& theirs, std::size_t later, const Use& own) {
    const bool are_draws = theirs.route == Route::render && own.route == Route::render;
    if (!order.precedes(earlier, later)) {
        return (!are_draws || operations[earlier].agent.id() != operations[later].agent.id()) &&
               !may_wait_in_map(operations, earlier, later);
    }
    if (theirs.kind == Use::Kind::read || theirs.route == own.route ||
        (theirs.route != Route::shader && theirs.route != Route::render)) {
        return false;
    }
    for (std::size_t flush = earlier + 1; flush < later; ++flush) {
        if (flushes_gpu(operations[flush]) && order.precedes(earlier, flush) &&
            order.precedes(flush, later)) {
            return false;
        }
    }
    return true;
}

std::set<std::size_t> regions_raced_on(const std::vector<Operation>& operations,
                                       const std::vector<Synchronisation>& before) {
    const Order order(operations, before);
    std::vector<std::pair<std::size_t, const Use*>> earlier_uses;
    std::set<std::size_t> regions;
    for (std::size_t later = 0; later < operations.size(); ++later) {
        if (operations[later].kind == Operation::Kind::flush ||
            operations[later].kind == Operation::Kind::flush_everything) {
            continue;
        }
        for (const Use& own : operations[later].uses) {
            for (const auto& [earlier, theirs] : earlier_uses) {
                if (earlier != later && surely_meet(*theirs, own) &&
                    race(operations, order, earlier, *theirs, later, own)) {
                    regions.insert(own.region);
                }
            }
            earlier_uses.emplace_back(later, &own);
        }
    }
    return regions;
}

} // namespace

std::set<std::size_t> remove_needed_step(const std::vector<Operation>& operations,
                                         std::vector<Synchronisation>& before, std::uint64_t choice) {
    using Removal = std::pair<std::vector<Synchronisation>, std::set<std::size_t>>;
    std::map<std::string, std::vector<Removal>> by_kind;
    const auto try_removal = [&](const char* kind, std::size_t index, const auto& remove) {
        std::vector<Synchronisation> changed = before;
        remove(changed[index]);
        if (std::set<std::size_t> regions = regions_raced_on(operations, changed); !regions.empty()) {
            by_kind[kind].emplace_back(std::move(changed), std::move(regions));
        }
    };
    for (std::size_t index = 0; index < before.size(); ++index) {
        const auto erase = [](std::vector<std::size_t>& waits, std::size_t earlier) {
            waits.erase(std::find(waits.begin(), waits.end(), earlier));
        };
        for (const std::size_t earlier : before[index].signals) {
            if (!is_needed_to_end(operations, before, earlier, index)) {
                try_removal("wait", index, [&](Synchronisation& one) { erase(one.signals, earlier); });
            }
        }
        for (const std::size_t earlier : before[index].fences) {
            try_removal("wait_fence", index, [&](Synchronisation& one) { erase(one.fences, earlier); });
        }
        if (before[index].has_barrier) {
            try_removal("barrier", index, [](Synchronisation& one) { one.has_barrier = false; });
        }
    }
    if (by_kind.empty()) {
        return {};
    }
    // Waits for signals are by far the most, so the kind is chosen first.
    const std::vector<Removal>& removals =
        std::next(by_kind.begin(), static_cast<std::ptrdiff_t>(choice / 2 % by_kind.size()))->second;
    const Removal& chosen = removals[choice / 6 % removals.size()];
    before = chosen.first;
    return chosen.second;
}

} // namespace durango::soak
