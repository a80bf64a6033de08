#include <durango/functional/ahead_worker.hpp>

namespace durango::detail {
namespace {

/// A worker takes no further group once it has reached one of these.
constexpr std::size_t usual_kept_bytes = 4 << 20;
constexpr std::uint64_t usual_steps = 1 << 22;
/// Here it gives up the group that it is running.
constexpr std::size_t most_kept_bytes = 16 << 20;

} // namespace

bool AheadWorker::restart(CopyableShader& shader, const std::vector<unsigned>& slots) {
    if (copy_ == nullptr || has_failed_ || original_.lock() != shader.lifetime().lock()) {
        copy_ = shader.copy();
        original_ = shader.lifetime();
    }
    if (copy_ == nullptr) {
        return false;
    }
    copy_->restart();
    has_failed_ = false;
    memory_.restart();
    group_.slots = slots;
    results_.clear();
    steps_taken_ = 0;
    counts_.clear();
    count_places_.assign(shader.needs().code_size / ShaderProfile::bytes_per_entry + 1, 0);
    return true;
}

std::optional<std::size_t> AheadWorker::run(GroupLaunch launch) {
    launch.shader = copy_.get();
    try {
        memory_.start_group();
        group_.start_waves(launch);
        run_turn(group_);
        if (group_.has_ended() && !copy_->has_failed()) {
            steps_taken_ += group_.work.steps;
            results_.push_back({memory_.position(), counts_.size(), group_.work});
            return results_.size() - 1;
        }
    } catch (...) {
        // The group runs again at its launch, where an error is reported as it is with one thread.
    }
    has_failed_ = true;
    return std::nullopt;
}

std::size_t AheadWorker::kept_bytes() const {
    return memory_.kept_bytes() + copy_->kept_bytes() + counts_.size() * sizeof(InstructionCount) +
           results_.size() * sizeof(Result);
}

bool AheadWorker::is_full() const {
    return kept_bytes() >= usual_kept_bytes || steps_taken_ >= usual_steps;
}

bool AheadWorker::commit(std::size_t index, ResidentGroup& group) {
    const Result first = index > 0 ? results_[index - 1] : Result{};
    const Result& end = results_[index];
    if ((copy_->uses_slots() && group.slots != group_.slots) || !copy_->can_commit(end.work.instructions) ||
        !memory_.is_current(first.memory, end.memory)) {
        return false;
    }
    memory_.commit(first.memory, end.memory);
    copy_->commit(index);
    ShaderProfile* const profile = copy_->needs().profile;
    for (std::size_t place = first.counts; place < end.counts; ++place) {
        profile->at(counts_[place].offset).instructions += counts_[place].instructions;
    }
    group.waves.clear();
    group.work = end.work;
    return true;
}

void AheadWorker::count_instructions(const UntimedSteps& steps, ShaderProfile& /*profile*/) {
    const std::size_t of_earlier_groups = results_.empty() ? 0 : results_.back().counts;
    const std::uint64_t last_word = count_places_.size() - 1;
    for (const UntimedSteps::Step& step : steps) {
        std::size_t& place = count_places_[std::min(step.offset / ShaderProfile::bytes_per_entry, last_word)];
        if (place <= of_earlier_groups) {
            counts_.push_back({step.offset, 0});
            place = counts_.size();
        }
        counts_[place - 1].instructions += instructions_in(step);
    }
}

unsigned AheadWorker::access_memory(LaneAccess& access, bool discards_result) {
    return kept_bytes() < most_kept_bytes ? memory_.perform(access, discards_result) : throw CannotRunAhead{};
}

bool AheadWorker::access_gds(LaneAccess& /*access*/, const ResidentGroup& /*group*/, ResidentWave& /*wave*/) {
    throw CannotRunAhead{};
}

} // namespace durango::detail
