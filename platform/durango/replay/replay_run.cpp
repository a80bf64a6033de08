#include <durango/replay/replay_run.hpp>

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

TrafficGenerator::Config player_for(const Agent& agent, Target target, const SocConfig& config) {
    TrafficGenerator::Config player = config.generator;
    player.agent = agent.name;
    player.clock = target == Target::cpu ? config.cpu.clock : config.gpu_clock;
    if (target == Target::dct) {
        // Only the controller's own queue and its one request a clock limit the player.
        player.clock = config.dct.at_data_rate().clock;
        player.outstanding = std::max(player.outstanding, 4 * config.dct.policy.queue_depth);
    }
    return player;
}

} // namespace

/// A generator, and the DCT or the SoC that it is bound to.
class ReplayRun::Machine : public sc_core::sc_module {
public:
    Machine(const sc_core::sc_module_name& name, const Agent& agent, Target target, const SocConfig& config,
            Wiring& wiring)
        : sc_module(name),
          player(sc_core::sc_gen_unique_name(agent.name.c_str()), player_for(agent, target, config)) {
        if (target == Target::dct) {
            dct = std::make_unique<Dct>("dct", config.dct);
            wiring.watch(*dct, config.dct);
            wiring.bind(player.port, dct->inputs[0]);
            return;
        }
        const Soc::Entry entry = target == Target::cpu ? Soc::Entry::cpu : Soc::Entry::direct;
        soc = std::make_unique<Soc>("soc", config, Soc::Options{{{entry, 1}}, 1, false, &wiring});
        Page page;
        page.location = target == Target::esram ? Location::esram : Location::dram;
        page.flags.cpu_cached = page.flags.gpu_coherent = target == Target::onion || target == Target::cpu;
        for (; page.base.value < capacity_of(target, config).value; page.base.value += page_size) {
            soc->page_table().map(VirtualAddress{page.base.value}, page);
        }
        wiring.bind(player.port, soc->port(entry, 0));
    }

    TrafficGenerator player;
    std::unique_ptr<Dct> dct;
    std::unique_ptr<Soc> soc;
};

ReplayRun::ReplayRun(const Replay& replay, const SocConfig& config, const RunSetup& setup)
    : Workload(config, setup),
      source_(replay.path, replay.format, Clock(replay.clock.value_or(config.dct.at_data_rate().clock)),
              Clock(replay.clock.value_or(config.cpu.clock)), capacity_of(replay.target, config)),
      agent_(find_agent(replay.target == Target::cpu ? "cpu0" : "gen0")),
      machine_(build<Machine>(agent_, replay.target, config, wiring())) {
    add_generator(agent_, machine_.player, false);
    if (machine_.soc) {
        add_soc(*machine_.soc);
    } else {
        collector().add_blocks({&machine_.dct->statistics()});
    }
}

void ReplayRun::start() {
    TrafficGenerator::Job job;
    job.source = &source_;
    job.attributes.agent = agent_.id;
    job.attributes.priority = config().priority_of(agent_.name);
    job.on_done = [this] { end_measurement(); };
    machine_.player.start(std::move(job));
}

void ReplayRun::validate() {
    Request request;
    while (source_.next(request)) {
    }
    source_.check();
}

void ReplayRun::add_to(RunResults& results) {
    source_.check();
    const std::vector<std::string> warnings = source_.warnings();
    results.warnings.insert(results.warnings.end(), warnings.begin(), warnings.end());
}

} // namespace durango::detail
