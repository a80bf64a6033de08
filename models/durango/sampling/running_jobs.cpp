#include <durango/sampling/running_jobs.hpp>

#include <algorithm>

namespace durango::detail {

std::optional<WorkKind> WorkKind::of(const SamplingHooks::Job& job) {
    if (job.shader != nullptr) {
        const Shader::Needs& needs = job.shader->needs();
        return WorkKind{job.who.agent, job.packet.step, needs.code_address, needs.profile,
                        job.packet.threads};
    }
    return job.packet.opcode == Packet::Opcode::draw
               ? std::optional(WorkKind{job.who.agent, job.packet.step, 0, nullptr, 0})
               : std::nullopt;
}

void RunningJobs::add(const void* id, const SamplingHooks::Job& job) {
    const std::uint64_t groups = job.shader != nullptr ? job.packet.count : 0;
    jobs_.push_back({id, job.packet.opcode, job.who, WorkKind::of(job), groups, groups});
}

RunningJobs::Job& RunningJobs::find(const void* id) {
    return *std::find_if(jobs_.begin(), jobs_.end(), [id](const Job& job) { return job.id == id; });
}

void RunningJobs::remove(const void* id) {
    jobs_.erase(jobs_.begin() + (&find(id) - jobs_.data()));
}

void RunningJobs::end_held() {
    for (;;) {
        const auto held =
            std::find_if(jobs_.begin(), jobs_.end(), [](const Job& job) { return job.end != nullptr; });
        if (held == jobs_.end()) {
            return;
        }
        const std::function<void()> end = std::move(held->end);
        jobs_.erase(held);
        end();
    }
}

bool RunningJobs::on_launch(AgentId agent) {
    const auto job = std::find_if(jobs_.rbegin(), jobs_.rend(), [agent](const Job& one) {
        return one.who.agent == agent && one.groups_left > 0;
    });
    return --job->groups_left == 0;
}

bool RunningJobs::has_work() const {
    return std::any_of(jobs_.begin(), jobs_.end(), [](const Job& job) { return job.kind.has_value(); });
}

bool RunningJobs::has_work_of(AgentId agent) const {
    return std::any_of(jobs_.begin(), jobs_.end(),
                       [agent](const Job& job) { return job.kind && job.who.agent == agent; });
}

bool RunningJobs::is_working() const {
    return std::any_of(jobs_.begin(), jobs_.end(), [](const Job& job) { return job.kind && !job.end; });
}

bool RunningJobs::synchronises(AgentId agent) const {
    return std::any_of(jobs_.begin(), jobs_.end(),
                       [agent](const Job& job) { return !job.kind && job.who.agent == agent; });
}

/// Several queues keep their proportions through a skip only while the dispatcher's arbiter sets them, which
/// is while each has groups of a dispatch to launch.
std::vector<WorkKind> RunningJobs::mix() const {
    std::vector<WorkKind> kinds;
    std::vector<AgentId> synchronising;
    std::size_t launching = 0;
    for (const Job& job : jobs_) {
        if (job.opcode == Packet::Opcode::barrier || job.opcode == Packet::Opcode::flush) {
            return {};
        }
        if (!job.kind) {
            synchronising.push_back(job.who.agent);
            continue;
        }
        const auto same_queue = std::find_if(
            kinds.begin(), kinds.end(), [&](const WorkKind& kind) { return kind.agent == job.who.agent; });
        if (std::count(synchronising.begin(), synchronising.end(), job.who.agent) > 0 ||
            (same_queue != kinds.end() && !(*same_queue == *job.kind))) {
            return {};
        }
        if (same_queue == kinds.end()) {
            kinds.push_back(*job.kind);
        }
        launching += job.groups_left > 0 ? 1 : 0;
    }
    return kinds.size() > 1 && launching < kinds.size() ? std::vector<WorkKind>{} : kinds;
}

const RunningJobs::Job* RunningJobs::next_to_run_out() const {
    const Job* first = nullptr;
    for (const Job& job : jobs_) {
        if (job.groups_left > 0 && (first == nullptr || job.groups_left < first->groups_left)) {
            first = &job;
        }
    }
    return first;
}

} // namespace durango::detail
