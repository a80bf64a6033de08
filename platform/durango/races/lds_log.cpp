#include <durango/races/lds_log.hpp>

#include <durango/links/lane_words.hpp>
#include <durango/races/byte_set.hpp>
#include <durango/races/lane_runs.hpp>

namespace durango::detail {
namespace {

constexpr std::array lds_kinds{AccessType::read, AccessType::write, AccessType::atomic};
constexpr AddressRange no_bounds{~std::uint64_t{0}, 0};

std::size_t index_of(AccessType kind) {
    return static_cast<std::size_t>(kind);
}

} // namespace

template <class Visitor>
void LdsLog::Copied::for_each_range(Visitor visit) const {
    for_each_lane_run(addresses, lanes, size, [&](AddressRange run) {
        visit(run);
        if (distance != 0) {
            const std::uint64_t first = static_cast<std::uint32_t>(run.first + distance);
            visit(AddressRange{first, first + (run.end - run.first)});
        }
    });
}

void LdsLog::Conflict::report(const std::shared_ptr<const Task>& task, RaceLog& log) const {
    log.add_within(RaceFix::group_barrier, address,
                   {{task, lds_resource, kinds[0], AccessPath::memory}, places[0]},
                   {{task, lds_resource, kinds[1], AccessPath::memory}, places[1]});
}

void LdsLog::reset(Bytes size) {
    if (std::exchange(size_, size.value) != size.value) {
        lines_.fill(std::vector<ByteMask>(divide_up(size.value, line_size)));
        bounds_.fill(no_bounds);
    }
    clear();
}

void LdsLog::clear() {
    for (std::size_t kind = 0; kind < kinds && size_ > 0; ++kind) {
        for (std::uint64_t line = bounds_[kind].first / line_size; line * line_size < bounds_[kind].end;
             ++line) {
            lines_[kind][line] = 0;
        }
        bounds_[kind] = no_bounds;
    }
    kinds_used_ = 0;
    count_ = 0;
}

void LdsLog::add(const LaneAccess& access, AccessType kind, const CodePlace& place) {
    Lanes<std::uint32_t> addresses;
    std::copy(access.address.begin(), access.address.end(), addresses.begin());
    // An append or a consume has one address.
    const LaneMask lanes =
        access.kind > LaneAccess::Kind::atomic ? access.active & -access.active : access.active;
    const unsigned size = access.pair_distance ? access.size / 2 : access.size;
    add(addresses, static_cast<std::uint32_t>(access.pair_distance.value_or(0)), lanes, size, kind, place,
        place.offset);
}

void LdsLog::add(const Lanes<std::uint32_t>& addresses, std::uint32_t distance, LaneMask lanes, unsigned size,
                 AccessType kind, const CodePlace& code, std::uint64_t offset) {
    constexpr std::size_t most_copied = 128;
    kinds_used_ |= 1U << index_of(kind);
    if (count_ == most_copied) {
        set_bits();
        for (const Copied& dropped : copied_) {
            last_dropped_[index_of(dropped.kind)] = dropped.place;
        }
        count_ = 0;
    }
    Copied& copy = count_ < copied_.size() ? copied_[count_] : copied_.emplace_back();
    ++count_;
    copy.place = {code.kernel, code.code, offset};
    copy.kind = kind;
    copy.size = size;
    copy.lanes = lanes;
    copy.distance = distance;
    copy_lanes(addresses, first_lanes(wave_size), copy.addresses);
}

void LdsLog::set_bits() {
    for (std::size_t index = 0; index < count_; ++index) {
        const Copied& copy = copied_[index];
        ByteMask* const lines = lines_[index_of(copy.kind)].data();
        AddressRange bounds = bounds_[index_of(copy.kind)];
        copy.for_each_range([&](AddressRange run) {
            run.end = std::min(run.end, size_);
            if (run.first < run.end) {
                bounds = {std::min(bounds.first, run.first), std::max(bounds.end, run.end)};
                for (std::uint64_t line = line_of(run.first); line < run.end; line += line_size) {
                    lines[line / line_size] |= bytes_in_line(run, line);
                }
            }
        });
        bounds_[index_of(copy.kind)] = bounds;
    }
}

std::optional<std::uint64_t> LdsLog::first_common(AccessType kind, const LdsLog& other,
                                                  AccessType other_kind) const {
    const AddressRange own = bounds_[index_of(kind)];
    const AddressRange theirs = other.bounds_[index_of(other_kind)];
    for (std::uint64_t line = std::max(own.first, theirs.first) / line_size;
         line * line_size < std::min(own.end, theirs.end); ++line) {
        if (const ByteMask common = lines_[index_of(kind)][line] & other.lines_[index_of(other_kind)][line];
            common != 0) {
            return line * line_size + lowest_bit(common);
        }
    }
    return std::nullopt;
}

CodePlace LdsLog::place_at(AccessType kind, std::uint64_t address) const {
    for (std::size_t index = 0; index < count_; ++index) {
        const Copied& copy = copied_[index];
        bool has_address = false;
        copy.for_each_range([&](AddressRange run) {
            has_address = has_address || (copy.kind == kind && run.overlaps({address, address + 1}));
        });
        if (has_address) {
            return copy.place;
        }
    }
    return last_dropped_[index_of(kind)];
}

std::optional<LdsLog::Conflict> LdsLog::conflict_with(const LdsLog& other) const {
    for (const AccessType kind : lds_kinds) {
        for (const AccessType other_kind : lds_kinds) {
            const std::optional<std::uint64_t> address =
                has(kind) && other.has(other_kind) && kinds_conflict(kind, other_kind)
                    ? first_common(kind, other, other_kind)
                    : std::nullopt;
            if (address) {
                return Conflict{*address,
                                {kind, other_kind},
                                {place_at(kind, *address), other.place_at(other_kind, *address)}};
            }
        }
    }
    return std::nullopt;
}

std::optional<LdsLog::Conflict> LdsLog::check(const std::vector<LdsLog*>& waves) {
    unsigned used = 0;
    unsigned users = 0;
    for (const LdsLog* wave : waves) {
        used |= wave->kinds_used_;
        users += wave->kinds_used_ != 0 ? 1U : 0U;
    }
    const bool may_conflict =
        users > 1 && used != 1U << index_of(AccessType::read) && used != 1U << index_of(AccessType::atomic);
    std::optional<Conflict> conflict;
    for (std::size_t later = 0; may_conflict && !conflict && later < waves.size(); ++later) {
        waves[later]->set_bits();
        for (std::size_t earlier = 0; !conflict && earlier < later; ++earlier) {
            conflict = waves[earlier]->conflict_with(*waves[later]);
        }
    }
    for (LdsLog* wave : waves) {
        wave->clear();
    }
    return conflict;
}

} // namespace durango::detail
