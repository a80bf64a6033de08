#include <durango/races/watched_copy.hpp>

#include <durango/core/pool.hpp>
#include <durango/links/consecutive_lanes.hpp>
#include <durango/races/race_detector.hpp>
#include <durango/races/watched_wave.hpp>

#include <utility>

namespace durango::detail {
namespace {

class WatchedCopy final : public ShaderCopy {
public:
    WatchedCopy(std::unique_ptr<ShaderCopy> copy, const CodePlace& code, Footprint& footprint,
                ShaderAccesses& accesses)
        : copy_(std::move(copy)), code_(code), footprint_(footprint), accesses_(accesses) {}

    const Needs& needs() const override { return copy_->needs(); }
    bool has_failed() const override { return copy_->has_failed(); }
    bool uses_slots() const override { return copy_->uses_slots(); }
    bool can_commit(std::uint64_t instructions) const override { return copy_->can_commit(instructions); }

    std::size_t kept_bytes() const override {
        return events_.size() * sizeof(Event) + addresses_.size() * sizeof(std::uint64_t) +
               requests_.size() * sizeof(ImageRequest) + conflicts_.size() * sizeof(LdsLog::Conflict);
    }

    void restart() override {
        copy_->restart();
        groups_.clear();
        events_.clear();
        addresses_.clear();
        requests_.clear();
        conflicts_.clear();
    }

    WaveProgram& start(const WaveIdentity& identity) override {
        if (identity.wave == 0) {
            start_group(identity.grid.waves_per_group());
        }
        Wave& wave = waves_.take();
        wave.shader = this;
        wave.number = identity.wave;
        wave.watch(copy_->start(identity), code_, lds_logs_.empty() ? nullptr : lds_logs_[identity.wave]);
        return wave;
    }

    void finish(WaveProgram& program) override {
        auto& wave = static_cast<Wave&>(program);
        copy_->finish(wave.program());
        --running_;
        add_arrivals();
        events_.push_back({Event::Type::end});
        waves_.give(wave);
    }

    void commit(std::size_t index) override {
        copy_->commit(index);
        replayed_group_.start(groups_[index].waves, {});
        const std::size_t end = index + 1 < groups_.size() ? groups_[index + 1].first_event : events_.size();
        for (std::size_t event = groups_[index].first_event; event < end; ++event) {
            replay(events_[event]);
        }
    }

private:
    struct Wave final : WatchedWave {
        void on_access(const LaneAccess& access, Instruction::Kind /*unit*/,
                       const CodePlace& place) override {
            shader->add_access(number, access, place.offset);
        }
        void on_barrier() override { shader->arrive_at_barrier(); }

        WatchedCopy* shader = nullptr;
        unsigned number = 0;
    };

    struct Group {
        std::size_t first_event;
        unsigned waves;
    };

    /// A group that uses the GDS is never committed, so an access is one to memory.
    struct Event {
        enum class Type { buffer_access, image_access, lds_conflict, arrivals, end };

        Type type = Type::buffer_access;
        std::size_t index =
            0; // in `addresses_`, `requests_` or `conflicts_`; or how many waves reach a barrier
        unsigned wave = 0;
        std::uint64_t offset = 0;
        LaneAccess::Kind kind = {};
        unsigned size = 0;
        ResourceId resource = 0;
        LaneMask active = 0;
        LaneMask first_lanes = 0; // the active lanes that do not follow the lane before; each has an address
    };

    void start_group(unsigned waves) {
        groups_.push_back({events_.size(), waves});
        running_ = waves;
        at_barrier_ = 0;
        lds_.resize(waves > 1 && needs().lds > Bytes{} ? waves : 0);
        lds_logs_.clear();
        for (LdsLog& log : lds_) {
            log.reset(needs().lds);
            lds_logs_.push_back(&log);
        }
    }

    void arrive_at_barrier() {
        ++unrecorded_arrivals_;
        if (++at_barrier_ >= running_) {
            add_arrivals();
        }
    }

    /// If all waves are at the barrier or have ended, it first compares their uses of the LDS.
    void add_arrivals() {
        if (at_barrier_ >= running_) {
            at_barrier_ = 0;
            if (const std::optional<LdsLog::Conflict> conflict = LdsLog::check(lds_logs_)) {
                events_.push_back({Event::Type::lds_conflict, conflicts_.size()});
                conflicts_.push_back(*conflict);
            }
        }
        if (unrecorded_arrivals_ > 0) {
            events_.push_back({Event::Type::arrivals, std::exchange(unrecorded_arrivals_, 0)});
        }
    }

    void add_access(unsigned wave, const LaneAccess& access, std::uint64_t offset) {
        if (access.resource == 0) {
            return; // the driver's own memory
        }
        Event& event = events_.emplace_back();
        event.wave = wave;
        event.offset = offset;
        event.kind = access.kind;
        event.size = access.size;
        event.resource = access.resource;
        // Of a resource that is not tracked, `ShaderAccesses` looks at only one lane.
        event.active = footprint_.detector.facts_of(access.resource).is_tracked
                           ? access.active
                           : access.active & -access.active;
        if (access.request != nullptr) {
            event.type = Event::Type::image_access;
            event.index = requests_.size();
            requests_.push_back(*access.request);
            return;
        }
        event.index = addresses_.size();
        event.first_lanes = event.active & ~lanes_that_follow(access.address, event.active, access.size);
        for_each_lane(event.first_lanes, [&](unsigned lane) { addresses_.push_back(access.address[lane]); });
    }

    void replay(const Event& event) {
        if (event.type == Event::Type::arrivals) {
            for (std::size_t wave = 0; wave < event.index; ++wave) {
                replayed_group_.on_barrier(footprint_);
            }
        } else if (event.type == Event::Type::end) {
            replayed_group_.on_end(footprint_);
        } else if (event.type == Event::Type::lds_conflict) {
            conflicts_[event.index].report(footprint_.task, footprint_.detector.log);
        } else {
            accesses_.add(access_of(event), {code_.kernel, code_.code, event.offset}, ~LaneMask{0},
                          replayed_group_.wave(event.wave).memory);
        }
    }

    const LaneAccess& access_of(const Event& event) {
        LaneAccess& access = replayed_access_;
        access.kind = event.kind;
        access.size = event.size;
        access.resource = event.resource;
        access.active = event.active;
        access.request = event.type == Event::Type::image_access ? &requests_[event.index] : nullptr;
        std::size_t index = event.index;
        const LaneMask following = event.active & ~event.first_lanes;
        for_each_lane(event.first_lanes, [&](unsigned first) {
            std::uint64_t address = addresses_[index++];
            const std::size_t end = first + sequence_length(following, first);
            for (std::size_t lane = first; lane < end; ++lane, address += event.size) {
                access.address[lane] = address;
            }
        });
        return access;
    }

    std::unique_ptr<ShaderCopy> copy_;
    CodePlace code_;
    Footprint& footprint_;
    ShaderAccesses& accesses_;

    // The group that is running.
    Pool<Wave> waves_;
    std::vector<LdsLog> lds_;
    std::vector<LdsLog*> lds_logs_;
    unsigned running_ = 0;
    unsigned at_barrier_ = 0;
    unsigned unrecorded_arrivals_ = 0;

    std::vector<Group> groups_;
    std::vector<Event> events_;
    std::vector<std::uint64_t> addresses_;
    std::vector<ImageRequest> requests_;
    std::vector<LdsLog::Conflict> conflicts_;

    GroupLog replayed_group_;
    LaneAccess replayed_access_;
};

} // namespace

std::unique_ptr<ShaderCopy> watch_copy(std::unique_ptr<ShaderCopy> copy, const CodePlace& code,
                                       Footprint& footprint, ShaderAccesses& accesses) {
    return std::make_unique<WatchedCopy>(std::move(copy), code, footprint, accesses);
}

} // namespace durango::detail
