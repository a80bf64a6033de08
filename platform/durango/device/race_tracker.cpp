#include <durango/device/race_tracker.hpp>

#include <durango/device/draw_footprint.hpp>

namespace durango::detail {
namespace {

RaceDetector::ResourceFacts race_facts_of(const ResourceTable& resources, ResourceId resource) {
    if (resource == 0) {
        return {true, false};
    }
    const ResourceTable::Entry& entry = resources[resource];
    return {entry.usage.writable || entry.is_transient, entry.is_placed};
}

std::pair<std::string, std::uint64_t> name_and_offset(const ResourceTable& resources, ResourceId resource,
                                                      std::uint64_t address) {
    if (resource == lds_resource) {
        return {lds_name, address};
    }
    if (resource == 0) {
        return {gds_name, address % page_size};
    }
    for (const AddressRange range : resources[resource].ranges()) {
        if (range.overlaps({address, address + 1})) {
            return {resources[resource].name, address - range.first};
        }
    }
    const std::optional<Buffer> heap = resources.locate(address); // since `set_placement` has moved it
    return {resources[resource].name, heap ? address - heap->addresses.first : 0};
}

} // namespace

/// Works out what to do when a command starts and ends. Shaders, transfers and traffic add their own
/// accesses.
struct RaceTracker::Effects {
    RaceTracker& tracker;
    const Agent& agent;
    Timeline& timeline;
    Footprint& footprint;
    Task& task = *footprint.task;
    RaceDetector& detector = tracker.detector;

    bool is_exclusive = agent.kind != AgentKind::queue;
    std::function<void()> on_start = [] {};
    std::function<void()> on_end = [] {};

    void add_on_core(const Buffer& buffer, AccessType kind) {
        if (kind == AccessType::write) {
            footprint.allow_writes(buffer.addresses);
        }
        if (agent.kind == AgentKind::core) {
            footprint.add(buffer.resource, buffer.addresses, kind, AccessPath::cpu);
        }
    }

    void flush_at_end(RaceFix kind, AddressRange range) {
        is_exclusive = true;
        on_end = [&history = detector.history, flush = footprint.task, kind, range] {
            history.add_flush(flush, kind, range);
        };
    }

    void operator()(const command::Draw& draw) { add_draw(*draw.desc, footprint); }
    void operator()(const command::Read& read) { add_on_core(read.buffer, AccessType::read); }
    void operator()(const command::Fill& fill) { add_on_core(fill.buffer, AccessType::write); }

    void operator()(const command::Copy& copy) {
        add_on_core(copy.from, AccessType::read);
        add_on_core(copy.to, AccessType::write);
    }

    void operator()(const command::Barrier& /*barrier*/) {
        is_exclusive = true;
        if (agent.kind == AgentKind::core) {
            flush_at_end(RaceFix::write_barrier, {});
        }
    }

    void operator()(const command::Flush& flush) {
        flush_at_end(agent.kind == AgentKind::core ? RaceFix::flush_cpu_cache : RaceFix::flush_gpu_caches,
                     flush.buffer ? flush.buffer->addresses : AddressRange{});
    }

    void operator()(const command::MapEsram& mapping) {
        is_exclusive = true;
        on_start = [&tracker = tracker, &footprint = footprint, mapping] {
            tracker.add_mapping(footprint, mapping.buffer, mapping.maps ? AccessType::map : AccessType::unmap,
                                AccessPath::memory);
        };
    }

    void operator()(const command::MapPages& mapping) {
        flush_at_end(RaceFix::flush_gpu_caches, mapping.part.addresses);
        footprint.add(mapping.part.resource, mapping.part.addresses, AccessType::write, AccessPath::memory);
    }

    void operator()(const command::Signal& signal) {
        const std::uint64_t address = signal.fence.word().addresses.first;
        on_start = [&detector = detector, &task = task, address, value = signal.value] {
            detector.begin_fence_write(task, address, value);
        };
        on_end = [&detector = detector, &task = task, address] { detector.end_fence_write(task, address); };
    }

    void operator()(const command::Wait& wait) {
        on_end = [&detector = detector, &timeline = timeline, &task = task, wait] {
            timeline.acquire(task, detector.clock_of_fence(wait.fence.word().addresses.first, wait.value));
            timeline.resume(detector.next_turn());
        };
    }

    void operator()(const command::Map& map) {
        if (map.request.type != MapRequest::Type::write_no_overwrite) {
            on_end = [&detector = detector, &timeline = timeline, &task = task,
                      range = map.buffer.addresses] {
                timeline.acquire(task, detector.clock_of_users(range, task));
            };
        }
    }

    /// The display reads an image until the flip that replaces it has ended.
    void operator()(const command::Flip& flip) {
        const auto replaced = std::make_shared<VectorClock>();
        on_start = [&tracker = tracker, &task = task, flip, replaced] {
            for (const command::Flip::Change& change : flip.changes) {
                const std::uint64_t number = tracker.show(change, task);
                replaced->raise(tracker.planes_.at(change.plane)->index(), number);
            }
        };
        on_end = [&timeline = timeline, &task = task, replaced] { timeline.acquire(task, *replaced); };
    }

    template <class Other>
    void operator()(const Other& /*command*/) {}
};

RaceTracker::RaceTracker(const PageTable& pages, const ResourceTable& resources)
    : detector(
          pages, [&resources](ResourceId resource) { return race_facts_of(resources, resource); },
          [&resources](ResourceId resource, std::uint64_t address) {
              return name_and_offset(resources, resource, address);
          }),
      resources_(resources), host_(detector.add_timeline()) {}

Queue::Callbacks RaceTracker::track(Command& command, const Agent& agent, Timeline& timeline,
                                    Queue::Callbacks callbacks) {
    note_new_resources();
    timeline.submit_after(host_clock());
    Footprint& footprint = detector.open(timeline, {agent.id, command.origin.place, command.origin.name});
    command.origin.footprint = &footprint;
    Effects effects{*this, agent, timeline, footprint};
    std::visit(effects, command.action);
    const bool is_exclusive = effects.is_exclusive;
    return {[&timeline, &footprint, is_exclusive, own = std::move(effects.on_start),
             outer = std::move(callbacks.on_start)] {
                timeline.start(*footprint.task, is_exclusive);
                own();
                outer();
            },
            [&timeline, &footprint, is_exclusive, own = std::move(effects.on_end),
             outer = std::move(callbacks.on_end)] {
                own();
                timeline.end(*footprint.task, is_exclusive);
                footprint.detector.close(footprint);
                outer();
            }};
}

VectorClock RaceTracker::host_clock() const {
    return host_sees_ends ? detector.ended() : host_.known();
}

void RaceTracker::as_host(const std::function<void(Footprint&)>& action) {
    host_.submit_after(host_clock());
    Footprint& footprint = detector.open(host_, {});
    host_.start(*footprint.task, true);
    action(footprint);
    host_.end(*footprint.task, true);
    detector.close(footprint);
}

void RaceTracker::on_host_write(const Buffer& buffer) {
    note_new_resources();
    as_host([&buffer](Footprint& footprint) {
        footprint.add(buffer.resource, buffer.addresses, AccessType::write, AccessPath::host);
    });
}

/// A transient resource begins unmapped.
void RaceTracker::note_new_resources() {
    while (resources_seen_ < resources_.size()) {
        const auto resource = static_cast<ResourceId>(++resources_seen_);
        if (resources_[resource].is_transient) {
            as_host([&](Footprint& footprint) {
                for (const AddressRange buffer : resources_[resource].buffers) {
                    add_mapping(footprint, {resource, buffer}, AccessType::unmap, AccessPath::host);
                }
            });
        }
    }
}

void RaceTracker::add_mapping(Footprint& footprint, const Buffer& buffer, AccessType kind, AccessPath path) {
    if (std::exchange(mappings_[buffer.addresses.first], kind) == kind) {
        return;
    }
    const std::vector<Location>& pages = resources_[buffer.resource].pages;
    for (std::size_t index = 0; index < pages.size(); ++index) {
        if (const std::uint64_t first = buffer.addresses.first + index * page_size;
            pages[index] == Location::esram) {
            footprint.add(buffer.resource, {first, std::min(first + page_size, buffer.addresses.end)}, kind,
                          path);
        }
    }
}

std::uint64_t RaceTracker::show(const command::Flip::Change& change, const Task& flip) {
    Timeline*& plane = planes_.at(change.plane);
    plane = plane != nullptr ? plane : &detector.add_timeline();
    const std::uint64_t replaced = plane->last_number();
    if (change.eyes) {
        plane->submit_after(flip.started_after);
        Footprint& footprint = detector.open(*plane, flip.origin);
        plane->start(*footprint.task, false);
        for (const Buffer& eye : *change.eyes) {
            footprint.add(eye.resource,
                          {eye.addresses.first, eye.addresses.first + eye.surface->level().end()},
                          AccessType::read, AccessPath::memory, Granularity::mips);
        }
        detector.close(footprint);
    }
    return replaced;
}

void RaceTracker::lend(AddressRange buffer, Timeline::Position position) {
    lent_[buffer.first] = std::move(position);
}

void RaceTracker::take_back(AddressRange buffer, Timeline& timeline, Task& submit) {
    if (const auto lent = lent_.extract(buffer.first)) {
        timeline.acquire(submit, lent.mapped().clock());
    }
    timeline.acquire(submit, detector.clock_of_users(buffer, submit));
}

} // namespace durango::detail
