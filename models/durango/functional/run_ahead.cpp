#include <durango/functional/run_ahead.hpp>

namespace durango::detail {
namespace {

/// The least that is worth waking the threads for. It takes a few hundred microseconds.
constexpr std::uint64_t least_instructions = 20'000;
/// A line is checked or written on one thread, which takes about as long as an instruction does.
constexpr std::uint64_t least_instructions_per_line = 3;
constexpr std::size_t largest_batch = 1 << 14;
constexpr std::size_t first_groups_per_thread = 8;
constexpr std::uint64_t longest_pause = 1 << 12;

} // namespace

RunAhead::RunAhead(UntimedMemory& memory, unsigned threads)
    : batch_limit_(first_groups_per_thread * threads),
      team_(threads, [this](unsigned thread) { work(*workers_[thread]); }) {
    while (workers_.size() < threads) {
        workers_.push_back(std::make_unique<AheadWorker>(memory, memory_mutex_));
    }
}

bool RunAhead::is_of_batch(const GroupLaunch& launch) const {
    return !shader_lifetime_.expired() && launch.shader == first_.shader &&
           launch.grid.groups == first_.grid.groups && launch.grid.threads == first_.grid.threads;
}

bool RunAhead::commit(const GroupLaunch& launch, ResidentGroup& group) {
    const std::uint64_t offset = launch.group - first_.group;
    if (offset >= places_.size() || !is_of_batch(launch)) {
        return false;
    }
    const Place& place = places_[offset];
    const bool is_committed = place.worker != nullptr && place.worker->commit(place.index, group);
    committed_ += is_committed ? 1 : 0;
    return is_committed;
}

void RunAhead::run_after(const GroupLaunch& launch, const ResidentGroup& group) {
    const std::uint64_t next = launch.group + 1;
    if (!places_.empty()) {
        if (is_of_batch(launch) ? next - first_.group < places_.size() : !shader_lifetime_.expired()) {
            return;
        }
        end_batch();
    }
    if (pause_left_ > 0) {
        --pause_left_;
        return;
    }
    const std::uint64_t left = launch.grid.groups - next;
    const std::uint64_t instructions = std::max<std::uint64_t>(group.work.instructions, 1);
    const std::uint64_t least_groups = std::max<std::uint64_t>(least_instructions / instructions, 2);
    if (left < least_groups || instructions < least_instructions_per_line * group.work.lines) {
        return;
    }
    auto* const shader = dynamic_cast<CopyableShader*>(launch.shader);
    if (shader == nullptr || !std::all_of(workers_.begin(), workers_.end(), [&](const auto& worker) {
            return worker->restart(*shader, group.slots);
        })) {
        return;
    }
    first_ = launch;
    first_.group = next;
    shader_lifetime_ = shader->lifetime();
    places_.assign(std::clamp<std::uint64_t>(batch_limit_, least_groups, left), {});
    claimed_ = 0;
    is_closed_ = false;
    team_.run();
    places_.resize(std::min(places_.size(), claimed_.load()));
}

void RunAhead::end_batch() {
    const bool has_paid = 2 * committed_ > places_.size();
    batch_limit_ =
        has_paid ? std::min(4 * batch_limit_, largest_batch) : first_groups_per_thread * workers_.size();
    last_pause_ = has_paid ? 0 : std::min(2 * last_pause_ + 1, longest_pause);
    pause_left_ = last_pause_;
    places_.clear();
    committed_ = 0;
}

void RunAhead::work(AheadWorker& worker) {
    GroupLaunch launch = first_;
    while (!is_closed_) {
        const std::size_t offset = claimed_++;
        if (offset >= places_.size()) {
            return;
        }
        launch.group = first_.group + offset;
        const std::optional<std::size_t> index = worker.run(launch);
        if (index) {
            places_[offset] = {&worker, *index};
        }
        if (!index || worker.is_full()) {
            is_closed_ = true;
        }
    }
}

} // namespace durango::detail
