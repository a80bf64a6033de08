/// The part of `Planner` that chooses agents and the kind of each operation, and makes those without data.
#include "planner.hpp"

namespace durango::soak {

Plan random_plan(std::uint64_t seed, MachineChoice machine) {
    return Planner(seed, machine).take();
}

Planner::Planner(std::uint64_t seed, MachineChoice machine) : choose_(seed) {
    plan_.seed = seed;
    if (machine == MachineChoice::random_machine) {
        choose_machine(seed);
    }
    is_draw_loop_ = choose_.between(0, 9) == 0;
    choose_agents();
    choose_resources();
    // A scenario needs a step that is not in the background.
    plan_.operations.push_back(*delay());
    if (is_draw_loop_) {
        add_draw_loop();
        return;
    }
    const unsigned count = choose_.between(4, 16);
    for (unsigned attempt = 0; attempt < 4 * count && plan_.operations.size() < count; ++attempt) {
        add_operation();
    }
}

void Planner::choose_agents() {
    using Kind = Agent::Kind;
    const auto add = [&](Kind kind, const std::vector<const char*>& names) {
        for (const char* name : names) {
            agents_.push_back({kind, name});
            if (choose_.wants("priority")) {
                plan_.settings.push_back(fmt::format("qos.{}.priority: {}", name, choose_.between(0, 2)));
            }
        }
    };
    add(Kind::core, {"cpu0", "cpu1", "cpu5", "cpu7"});
    add(Kind::queue, {"graphics", "compute0", "compute1", "compute15"});
    add(Kind::dma, {"dma1", "dma2", "dma3", "dma4", "system"});
    add(Kind::generator, {"gen0", "gen1", "gen63"});
    add(Kind::device, {"southbridge", "audio"});
    for (const auto& [core, queue] :
         {std::pair{"cpu0", "graphics"}, {"cpu3", "graphics"}, {"cpu5", "compute0"}}) {
        std::string keys;
        const auto add_buffers = [&](const char* key, const char* kind, const char* memory) {
            const std::string name = unique_name(key);
            keys += fmt::format("{}: {}, ", key, name);
            plan_.driver_buffers.push_back(
                fmt::format("{}: {{size: 256, driver: {}, buffers: {}, memory: {}}}", name, kind,
                            choose_.between(1, 3), memory));
        };
        if (choose_.wants("command buffers")) {
            add_buffers("commands", "command", choose_.text("command memory", {"system", "video"}));
        }
        if (choose_.wants("vertex buffers")) {
            add_buffers("vertices", "implicit_vertex", "system");
            keys += choose_.wants("growing buffers") ? "next_vertex_size: 100 KiB, " : "";
        }
        agents_.push_back({Kind::queue, queue, core, keys});
    }
    plan_.flush_queue = agent_of(Kind::queue);
}

Agent Planner::agent_of(Agent::Kind kind) {
    std::vector<Agent> candidates;
    std::copy_if(agents_.begin(), agents_.end(), std::back_inserter(candidates),
                 [kind](const Agent& agent) { return agent.kind == kind; });
    return choose_.pick("agent " + std::to_string(static_cast<int>(kind)), candidates);
}

Agent Planner::graphics_queue() {
    std::vector<Agent> candidates;
    std::copy_if(agents_.begin(), agents_.end(), std::back_inserter(candidates),
                 [](const Agent& agent) { return agent.name == "graphics"; });
    return is_draw_loop_ != choose_.wants("graphics queues")
               ? candidates.front()
               : candidates[choose_.between(0, candidates.size() - 1)];
}

void Planner::add_operation() {
    using Maker = Attempt (Planner::*)();
    const std::vector<std::vector<Maker>> families{
        {&Planner::draw, &Planner::draw, &Planner::draw, &Planner::clear, &Planner::resolve},
        {&Planner::draw, &Planner::clear, &Planner::image_kernel, &Planner::dma_rectangle,
         &Planner::show_surface},
        {&Planner::copy_kernel, &Planner::copy_kernel, &Planner::atomic_kernel},
        {&Planner::cpu_access, &Planner::cpu_copy, &Planner::traffic},
        {&Planner::dma_copy, &Planner::dma_fill, &Planner::dma_codec, &Planner::traffic},
        {&Planner::delay, &Planner::extra_flush, &Planner::unmap_transient, &Planner::background_work}};
    const std::size_t family = choose_.index("family", families.size());
    if (Attempt operation = (this->*choose_.pick("family " + std::to_string(family), families[family]))()) {
        decorate(*operation);
        plan_.operations.push_back(*std::move(operation));
    }
}

/// Two draws, with and without a depth test, take turns on surfaces that are larger than the render back
/// ends' caches. That fills the rasteriser and makes each draw overlap the next, which small draws never do.
void Planner::add_draw_loop() {
    const std::array draws{make_draw(true), make_draw(false)};
    for (unsigned count = choose_.between(6, 10); count > 0; --count) {
        plan_.operations.push_back(draws[count % draws.size()]);
    }
}

/// Adds what any operation may have: a name, a repeat, and its preferences for synchronisation.
void Planner::decorate(Operation& operation) {
    operation.prefers_fences = choose_.wants("fences");
    operation.flushes_on_writer = !choose_.wants("flush on the reader");
    if (operation.kind != Operation::Kind::work || operation.uses.empty()) {
        return;
    }
    if (std::string& step = operation.steps.front(); choose_.wants("names")) {
        step.insert(step.find('{') + 1, "name: " + unique_name("step") + ", ");
    }
    if (choose_.wants("repeats") && choose_.wants("many repeats")) {
        const auto writes_in_shader = [](const Use& use) {
            return use.route == Route::shader && use.kind == Use::Kind::write;
        };
        if (operation.agent.kind == Agent::Kind::queue &&
            std::any_of(operation.uses.begin(), operation.uses.end(), writes_in_shader)) {
            operation.steps.emplace_back("barrier");
        }
        operation.steps = {
            fmt::format("repeat: {{count: 2, steps: [{}]}}", fmt::join(operation.steps, ", "))};
        operation.apply = [once = operation.apply](Memory& memory) {
            once(memory);
            once(memory);
        };
    }
}

std::optional<std::size_t> Planner::find_region(const RegionFilter& filter) {
    std::vector<std::size_t> found;
    for (std::size_t index = 0; index < plan_.regions.size(); ++index) {
        if (filter(plan_.regions[index])) {
            found.push_back(index);
        }
    }
    return found.empty() ? std::nullopt : std::optional(found[choose_.between(0, found.size() - 1)]);
}

/// Spans lie in a buffer's last 8 KiB, so that they meet each other and cross a large buffer's page boundary.
std::optional<Planner::Span> Planner::find_span(const RegionFilter& filter, unsigned alignment) {
    const std::optional<std::size_t> region = find_region(filter);
    if (!region) {
        return std::nullopt;
    }
    alignment = std::max(alignment, choose_.number("alignment", {1, 4, 16, 64}));
    const std::size_t units = plan_.regions[*region].size() / alignment;
    const std::size_t window = std::min<std::size_t>(units, 8192 / alignment);
    const std::size_t longest = choose_.number("span", {64, 512, 4096, 8192}) / alignment;
    const std::size_t size = choose_.between(1, std::min(window, longest));
    return Span{*region, std::size_t{choose_.between(units - window, units - size)} * alignment,
                size * alignment};
}

/// Two spans of one size, in different resources.
std::optional<std::pair<Planner::Span, Planner::Span>>
Planner::find_spans(const RegionFilter& from, const RegionFilter& to, unsigned alignment) {
    std::optional<Span> target = find_span(to, alignment);
    if (!target) {
        return std::nullopt;
    }
    std::optional<Span> source = find_span(
        [&](const Region& region) { return from(region) && region.name != name_of(target->region); },
        alignment);
    if (!source) {
        return std::nullopt;
    }
    source->size = target->size = std::min(source->size, target->size);
    return std::pair{*source, *target};
}

Planner::Attempt Planner::delay() {
    const Agent agent = choose_.wants("delays on graphics") ? graphics_queue()
                                                            : agents_[choose_.between(0, agents_.size() - 1)];
    return Operation{{Agent::Kind::core, agent.stream()},
                     {fmt::format("delay: {} ns", choose_.between(1, 4000))}};
}

/// A flush or a barrier that no operation needs. It must not change any byte.
Planner::Attempt Planner::extra_flush() {
    const bool is_cpu = choose_.wants("extra CPU flushes");
    Operation operation{agent_of(is_cpu ? Agent::Kind::core : Agent::Kind::queue), {}};
    const char* const flush = is_cpu ? "flush_cpu_cache" : "flush_gpu_caches";
    const std::optional<Span> span = find_span([&](const Region& region) {
        return is_buffer(region) && (!is_cpu || region.cpu_access != Region::CpuAccess::none);
    });
    const std::size_t extent = choose_.index("extra flush", 3);
    if (extent == 0 && span) {
        operation.steps = {fmt::format("{}: {{resource: {}, offset: {}, bytes: {}}}", flush,
                                       name_of(span->region), span->first, span->size)};
        operation.uses = {{span->region, Route::uncached, Use::Kind::read, 0, 0}};
        operation.kind = Operation::Kind::flush;
    } else if (extent == 1) {
        operation.steps = {flush};
        operation.kind = is_cpu ? Operation::Kind::flush : Operation::Kind::flush_everything;
    } else {
        operation.steps = {is_cpu ? "write_barrier" : "barrier"};
    }
    return operation;
}

Planner::Attempt Planner::unmap_transient() {
    const std::optional<std::size_t> region = find_region([](const Region& one) { return one.is_transient; });
    if (!region) {
        return std::nullopt;
    }
    Operation operation{agent_of(Agent::Kind::queue),
                        {fmt::format("unmap_esram: {{resource: {}}}", name_of(*region))},
                        {{*region, Route::uncached, Use::Kind::write}}};
    operation.kind = Operation::Kind::unmap;
    return operation;
}

/// Load that goes on until the end of the run, on resources of its own.
Planner::Attempt Planner::background_work() {
    const std::string name = unique_name("background");
    Operation operation{{Agent::Kind::queue, "graphics"}, {}};
    operation.resources = {fmt::format("{}: {{width: 32, height: 16, compression: false}}", name)};
    const std::size_t kind = choose_.index("background", 3);
    if (kind == 0) {
        operation.agent = agent_of(Agent::Kind::generator);
        operation.steps = {
            fmt::format("traffic: {{resource: {}, op: mixed, rate: 1 GB/s, via: {}, background: true}}", name,
                        choose_.text("via", {"direct", "hub", "l2"}))};
    } else if (kind == 1) {
        operation.kernels = {
            fmt::format("{0}: {{code: [alu: 200, atomic: {{to: {0}, offset: lane * 4}}]}}", name)};
        operation.steps = {fmt::format("dispatch: {{kernel: {}, groups: 2, background: true}}", name)};
    } else {
        operation.kernels = {fmt::format("{}: {{code: [alu: 200]}}", name)};
        operation.steps = {fmt::format("draw: {{target: {0}, pixel_kernel: {0}, background: true}}", name)};
    }
    return operation;
}

} // namespace durango::soak
