#include <durango/shader/compute_unit.hpp>

#include <durango/core/parameters.hpp>
#include <durango/core/report.hpp>

namespace durango {

ComputeUnit::ComputeUnit(const sc_core::sc_module_name& name, const Config& config, ShaderCache* instructions)
    : Block(name), config_(checked(config)), clock_(config.clock), instruction_cache_(instructions),
      slots_(config.wave_slots()), statistics_(clock_, slots_.size()), lds_statistics_(clock_),
      no_room_(statistics_, "no_room", Cause::Role::backpressure,
               "A group waits for wave slots, registers or LDS"),
      alarm_(*this, [this] { step(); }),
      arbiter_(*this, *this, {&from_cp}, priority_round_robin(), detail::Pace::when_due) {
    for (unsigned index = 0; index < simds_per_cu; ++index) {
        simds_.emplace_back(clock_, index);
    }
    for (Wave& wave : slots_) {
        wave.slot = static_cast<unsigned>(config.instance * slots_.size() + free_slots_.size());
        free_slots_.push_back(&wave);
    }
    to_td.on_progress([this] { alarm_.set(waiting_for_ta_.empty() ? never : to_td.free_at()); });
    to_td.on_response([this](Transaction& response, Time time) { on_vector_response(response, time); });
    to_gds.on_response([this](Transaction& response, Time time) { end_other_access(response, time); });
    to_scalar_cache.on_response(
        [this](Transaction& response, Time time) { on_scalar_response(response, time); });
    to_instruction_cache.on_response([this](Transaction& response, Time time) { on_code(response, time); });
}

StatisticsList ComputeUnit::statistics() const {
    StatisticsList all{&statistics_, &lds_statistics_};
    for (const Simd& simd : simds_) {
        all.push_back(&simd.statistics);
    }
    return all;
}

unsigned ComputeUnit::room_on(const Simd& simd, const Shader::Needs& needs) const {
    return std::min({config_.waves_per_simd - static_cast<unsigned>(simd.waves.size()),
                     (config_.vgprs - simd.vgprs_used) / allocated_vgprs(needs),
                     (config_.sgprs - simd.sgprs_used) / allocated_sgprs(needs)});
}

/// On a machine with very little LDS, a pixel wave's attributes take all that its shader leaves.
Bytes ComputeUnit::lds_of(const GroupLaunch& launch) const {
    const Bytes own = launch.shader->needs().lds;
    return std::max(own, std::min(own + launch.parameter_lds, config_.lds_size));
}

bool ComputeUnit::has_room_for(const GroupLaunch& launch) const {
    const Shader::Needs& needs = launch.shader->needs();
    unsigned waves = 0;
    for (const Simd& simd : simds_) {
        waves += room_on(simd, needs);
    }
    return waves >= launch.grid.waves_per_group() && lds_of(launch) <= config_.lds_size - lds_used_ &&
           (barriers_used_ < config_.barriers || !detail::holds_barrier(needs, launch.grid));
}

/// A group that does not fit on an empty CU never will, so it is accepted in order to be refused.
bool ComputeUnit::must_wait(const Transaction& launch) const {
    const auto* group = launch.find<GroupLaunch>();
    return groups_.in_use() > 0 && group != nullptr && group->shader != nullptr && !has_room_for(*group);
}

void ComputeUnit::accept_launch(Transaction& launch, Time time) {
    const auto& group = launch.extension<GroupLaunch>();
    if (group.shader != nullptr && group.grid.threads > 0 && (groups_.in_use() > 0 || has_room_for(group))) {
        start_group(launch, time);
        return;
    }
    detail::report_bad_work(*this, group.shader == nullptr ? "the launch has no shader"
                                                           : detail::why_group_does_not_fit(
                                                                 config_, group.shader->needs(), group.grid));
    launch.respond(time, tlm::TLM_GENERIC_ERROR_RESPONSE);
}

void ComputeUnit::start_group(Transaction& launch, Time time) {
    const auto& what = launch.extension<GroupLaunch>();
    const Shader::Needs& needs = what.shader->needs();
    Group& group = groups_.take();
    group.launch = &launch;
    group.shader = what.shader;
    group.who = launch.attributes();
    group.running = what.grid.waves_per_group();
    group.lds.assign(needs.lds.value, 0);
    group.holds_barrier = detail::holds_barrier(needs, what.grid);
    barriers_used_ += group.holds_barrier ? 1 : 0;
    group.stage = what.stage;
    group.allocated_lds = lds_of(what);
    lds_used_ += group.allocated_lds;
    statistics_.count_group(group.who, what.grid, occupancy_of(config_, needs, what.grid));
    for (unsigned index = 0; index < what.grid.waves_per_group(); ++index) {
        start_wave(group, what, index, clock_.cycle_at(time));
    }
}

void ComputeUnit::start_wave(Group& group, const GroupLaunch& launch, unsigned index, Cycles now) {
    const Shader::Needs& needs = group.shader->needs();
    Simd* simd = &simds_[waves_started_ % simds_per_cu];
    for (Simd& other : simds_) {
        simd = room_on(other, needs) > room_on(*simd, needs) ? &other : simd;
    }
    Wave& wave = *free_slots_.back();
    free_slots_.pop_back();
    wave.group = &group;
    wave.needs = &group.shader->needs_of_wave(index);
    wave.simd = simd;
    wave.serial = waves_started_++;
    wave.started = wave.ready_at = wave.others_end = now;
    wave.state = Wave::State::ready;
    wave.code_line = detail::CacheLine::vacant;
    wave.prefetched_until = wave.accesses_ended = wave.lds_issued = 0;
    wave.program = &group.shader->start({launch.grid, launch.group, index, wave.slot, launch.io});

    if (!simd->waves.empty() && simd->awaiting_data == simd->waves.size()) {
        simd->statistics.memory_latency.add(simd->waves.front()->group->who,
                                            clock_.time_of(simd->all_awaiting_since), clock_.time_of(now));
    }
    simd->vgprs_used += allocated_vgprs(needs);
    simd->sgprs_used += allocated_sgprs(needs);
    simd->waves.insert(std::find_if(simd->waves.begin(), simd->waves.end(),
                                    [&](const Wave* other) { return wave.issues_before(*other); }),
                       &wave);
    advance(wave);
}

void ComputeUnit::end_wave(Wave& wave, Cycles now) {
    Group& group = *wave.group;
    Simd& simd = *wave.simd;
    const Shader::Needs& needs = group.shader->needs();
    statistics_.wave_cycles.add(group.who, (now - wave.started).value);
    group.shader->finish(*wave.program);
    simd.vgprs_used -= allocated_vgprs(needs);
    simd.sgprs_used -= allocated_sgprs(needs);
    simd.waves.erase(std::find(simd.waves.begin(), simd.waves.end(), &wave));
    simd.all_awaiting_since = now;
    free_slots_.push_back(&wave);
    if (--group.running > 0) {
        release_barrier_if_full(group, now);
        return;
    }
    lds_used_ = lds_used_ - group.allocated_lds;
    barriers_used_ -= group.holds_barrier ? 1 : 0;
    groups_.give(group);
    group.launch->respond(clock_.time_of(now), tlm::TLM_OK_RESPONSE);
}

/// A wave that has ended counts as having arrived.
void ComputeUnit::release_barrier_if_full(Group& group, Cycles now) {
    if (group.at_barrier.size() < group.running) {
        return;
    }
    for (Wave* wave : group.at_barrier) {
        statistics_.waiting_at_barrier.add(group.who, wave->stall_until(now, detail::Stall::barrier).value);
        wave->execute(1, Cycles{1});
        advance(*wave);
    }
    group.at_barrier.clear();
}

} // namespace durango
