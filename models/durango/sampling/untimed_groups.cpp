#include <durango/sampling/untimed_groups.hpp>

#include <durango/shader/data_share.hpp>
#include <durango/shader/shader_profile.hpp>

namespace durango::detail {

bool UntimedGroups::run(MeteredGroup& group, const GroupLaunch& launch, const Attributes& who, double limit) {
    who_ = who;
    group.began_untimed = true;
    group.lds.assign(group.needs().lds.value, 0);
    for (unsigned index = 0; index < group.waves.size(); ++index) {
        group.waves[index].start(group, {launch.grid, launch.group, index, free_slot_, launch.io});
    }
    free_slot_ = group.waves.front().slot();
    for (MeteredWave& wave : group.waves) {
        wave.next();
    }
    for (;;) {
        bool is_at_barrier = false;
        for (unsigned index = 0; index < group.waves.size(); ++index) {
            if (!run_to_barrier(group, index, limit)) {
                return false;
            }
            is_at_barrier = is_at_barrier || !group.waves[index].has_ended();
        }
        if (!is_at_barrier) {
            // Only now, since a CU that takes a group over counts the ends of all its waves.
            for (unsigned index = 0; index < group.waves.size(); ++index) {
                count(group.waves[index].current(), group.needs_of_wave(index).profile);
            }
            statistics_.count_group(who, launch.grid, group.occupancy);
            return true;
        }
        for (unsigned index = 0; index < group.waves.size(); ++index) {
            if (MeteredWave& wave = group.waves[index]; !wave.has_ended()) {
                count(wave.current(), group.needs_of_wave(index).profile);
                wave.next();
            }
        }
    }
}

/// Or to the wave's end. The wave's current instruction is always the first that has not been performed.
bool UntimedGroups::run_to_barrier(MeteredGroup& group, unsigned index, double limit) {
    using Kind = Instruction::Kind;
    MeteredWave& wave = group.waves[index];
    ShaderProfile* const profile = group.needs_of_wave(index).profile;
    const Instruction& instruction = wave.current();
    while (!wave.has_ended() && instruction.kind != Kind::barrier) {
        if (instruction.kind == Kind::gds || group.clocks > limit) {
            return false;
        }
        if (instruction.kind == Kind::end) {
            wave.finish();
            break;
        }
        count(instruction, profile);
        if (instruction.has_access()) {
            perform(group, wave);
        }
        wave.next();
    }
    return true;
}

void UntimedGroups::count(const Instruction& instruction, ShaderProfile* profile) {
    using Kind = Instruction::Kind;
    if (profile != nullptr) {
        ShaderProfile::Counts& counts = profile->at(instruction.offset);
        counts.instructions += instructions_in(instruction);
        counts.untimed += instructions_in(instruction);
    }
    if (instruction.kind == Kind::vector_alu || instruction.kind == Kind::scalar_alu) {
        (instruction.kind == Kind::vector_alu ? statistics_.vector_alu : statistics_.scalar_alu)
            .add(who_, instruction.count);
    } else if (instruction.kind == Kind::branch || instruction.kind == Kind::scalar_load) {
        (instruction.kind == Kind::branch ? statistics_.branches : statistics_.scalar_loads).add(who_);
    }
}

void UntimedGroups::perform(MeteredGroup& group, MeteredWave& wave) {
    access_.clear();
    wave.describe_untimed(access_);
    if (wave.current().kind == Instruction::Kind::lds) {
        access_share(access_, group.lds);
    } else if (access_.active != 0) {
        who_.resource = access_.resource;
        who_.streaming = access_.slc;
        l2_.perform(access_, group.metering->pieces, who_);
        const std::uint64_t bytes = std::uint64_t{count_lanes(access_.active)} * access_.bytes_per_lane();
        statistics_.traffic.add(who_, false, access_.reads() ? bytes : 0);
        statistics_.traffic.add(who_, true, access_.writes() ? bytes : 0);
    }
    if (access_.reads()) {
        wave.deliver(access_);
    }
    if ((access_.out_of_range | access_.unmapped) != 0) {
        statistics_.out_of_range.add(who_, count_lanes(access_.out_of_range));
        statistics_.unmapped.add(who_, count_lanes(access_.unmapped));
    }
}

} // namespace durango::detail
