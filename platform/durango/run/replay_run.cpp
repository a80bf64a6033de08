#include <durango/run/replay_run.hpp>

namespace durango::detail {
namespace {

using Target = Replay::Target;

Bytes capacity_of(Target target, const SocConfig& config) {
    if (target == Target::dct) {
        return config.dct.geometry.capacity();
    }
    const Bytes capacity = target == Target::esram ? config.esram.size : config.dram_capacity();
    if (capacity < Bytes{page_size}) {
        throw InputError("there is nothing to replay into; expected a memory of at least 64 KiB");
    }
    return Bytes{capacity.value / page_size * page_size};
}

} // namespace

ReplayRun::ReplayRun(const sc_core::sc_module_name& name, const Replay& replay, const SocConfig& config,
                     const Oversight& oversight)
    : Workload(name, oversight),
      source_(replay.path, replay.format, Clock(replay.clock.value_or(config.dct.clock)),
              capacity_of(replay.target, config)) {
    const Agent& agent = find_agent(replay.target == Target::cpu ? "cpu0" : "gen0");
    TrafficGenerator::Config player = config.generator;
    player.clock = replay.target == Target::cpu ? config.cpu.clock : config.gpu_clock;
    if (replay.target == Target::dct) {
        // Only the controller's own queue and its one request a clock hold the player back.
        player.clock = config.dct.clock;
        player.outstanding = std::max(player.outstanding, 4 * config.dct.policy.queue_depth);
    }
    player_ = &add_generator(agent, player, false);
    wiring.bind(player_->port,
                replay.target == Target::dct ? build_dct(config) : build_soc(config, replay.target));
    job_.source = &source_;
    job_.attributes.agent = agent.id;
    job_.attributes.priority = config.priority_of(agent.name);
    job_.on_done = [this] { end_measurement(); };
}

TargetPort& ReplayRun::build_dct(const SocConfig& config) {
    dct_ = std::make_unique<Dct>("dct", config.dct);
    wiring.watch(*dct_, config.dct);
    instruments().add_blocks({&dct_->statistics()});
    return dct_->inputs[0];
}

TargetPort& ReplayRun::build_soc(const SocConfig& config, Target target) {
    const Soc::Entry entry = target == Target::cpu ? Soc::Entry::cpu : Soc::Entry::direct;
    soc_ = std::make_unique<Soc>("soc", config, Soc::Options{{{entry, 1}}, 1, false, &wiring});
    measure(*soc_, config);
    Page page;
    page.location = target == Target::esram ? Location::esram : Location::dram;
    page.flags.cpu_cached = page.flags.gpu_coherent = target == Target::onion || target == Target::cpu;
    for (; page.base.value < capacity_of(target, config).value; page.base.value += page_size) {
        soc_->page_table().map(VirtualAddress{page.base.value}, page);
    }
    return soc_->port(entry, 0);
}

void ReplayRun::start() {
    player_->start(job_);
}

void ReplayRun::validate() {
    Request request;
    while (source_.next(request)) {
    }
    source_.check();
}

void ReplayRun::conclude(Results& results, bool run_dry) {
    source_.check();
    Workload::conclude(results, run_dry);
    results.warnings = source_.warnings();
}

} // namespace durango::detail
