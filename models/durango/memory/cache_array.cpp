#include <durango/memory/cache_array.hpp>

#include <durango/core/input_error.hpp>
#include <durango/core/quantity.hpp>

namespace durango {

void CacheGeometry::validate(const std::string& name) const {
    const Bytes set = Bytes{line_size} * ways;
    if (size < set || size.value % set.value != 0) {
        throw InputError(name + " is " + to_text(size) + "; expected a multiple of " + to_text(set) +
                         ", a line for each of " + std::to_string(ways) + " ways");
    }
}

namespace detail {

CacheArray::CacheArray(const CacheGeometry& geometry, unsigned slices) try
    : ways_(geometry.ways), hashed_(geometry.hashed), way_count_(ways_),
      set_count_(geometry.lines() / geometry.ways), slices_(slices), lines_(geometry.lines()),
      tag_hashes_(geometry.lines()), policy_(geometry.replacement ? geometry.replacement() : nullptr) {
    ages_.resize(policy_ ? lines_.size() : 0);
    order_.reserve(lines_.size());
    sets_.reserve(set_count_.value());
    for (Index set = 0; set < set_count_.value(); ++set) {
        const Index first = set * ways_;
        sets_.push_back({first});
        for (Index way = 0; way < ways_; ++way) {
            order_.push_back({set, first + (way + ways_ - 1) % ways_, first + (way + 1) % ways_});
        }
    }
} catch (const std::bad_alloc&) {
    throw InputError("a cache of " + to_text(geometry.size) + " needs " + to_text(host_memory(geometry)) +
                     " of host memory, and less is left; expected smaller caches");
}

std::size_t CacheArray::compute_set_of(std::uint64_t line) const {
    std::uint64_t number = slices_.local(line) / line_size;
    if (hashed_) {
        const std::uint64_t round = set_count_.quotient(number);
        number += round + set_count_.quotient(round);
    }
    return set_count_.remainder(number);
}

CacheLine* CacheArray::search(std::uint64_t line) {
    const std::uint8_t* next = &tag_hashes_[set_of(line) * ways_];
    const std::uint8_t* const end = next + ways_;
    while (const void* match = std::memchr(next, tag_hash_of(line), static_cast<std::size_t>(end - next))) {
        next = static_cast<const std::uint8_t*>(match);
        if (CacheLine& way = lines_[static_cast<std::size_t>(next - tag_hashes_.data())];
            way.address == line) {
            return &way;
        }
        ++next;
    }
    last_miss_ = line;
    return nullptr;
}

void CacheArray::make_oldest(Index way) {
    Order& order = order_[way];
    Index& oldest = sets_[order.set].oldest;
    if (oldest != way) {
        order_[order.older].newer = order.newer;
        order_[order.newer].older = order.older;
        order.newer = oldest;
        order.older = order_[oldest].older;
        order_[order.older].newer = order_[oldest].older = way;
        oldest = way;
    }
}

void CacheArray::touch(const CacheLine& line) {
    const Index way = index_of(line);
    make_oldest(way);
    sets_[order_[way].set].oldest = order_[way].newer; // rotating the list makes the oldest way the newest
    if (policy_) {
        ages_[way].used_at = ++accesses_;
    }
}

CacheLine& CacheArray::victim_for(std::uint64_t line, const Attributes& requester) {
    const Index oldest = sets_[set_of(line)].oldest;
    if (policy_ || order_[oldest].locked) {
        return choose_victim(oldest, requester);
    }
    prefetch(lines_[order_[oldest].newer]);
    prefetch(order_[order_[oldest].newer]);
    return lines_[oldest];
}

[[gnu::noinline]] CacheLine& CacheArray::choose_victim(Index oldest, const Attributes& requester) {
    Index way = oldest;
    residents_.clear();
    for (unsigned count = 0; count < ways_; ++count, way = order_[way].newer) {
        if (order_[way].locked) {
            continue;
        }
        CacheLine& one = lines_[way];
        if (!policy_ || one.address == CacheLine::vacant) {
            return one;
        }
        residents_.push_back({one.address, one.owner, one.dirty != 0, accesses_ - ages_[way].assigned_at,
                              accesses_ - ages_[way].used_at});
    }
    return *find(residents_.at(policy_->choose(residents_, requester)).line);
}

void CacheArray::assign(CacheLine& way, std::uint64_t line, const Attributes& owner) {
    last_miss_ = CacheLine::vacant;
    way.address = line;
    way.valid = way.dirty = 0;
    way.owner = owner;
    tag_hashes_[index_of(way)] = tag_hash_of(line);
    touch(way);
    if (policy_) {
        ages_[index_of(way)].assigned_at = accesses_;
    } else {
        accesses_ = 1; // without a policy, only whether there has been one matters
    }
}

void CacheArray::drop(CacheLine& line) {
    line.address = CacheLine::vacant;
    line.valid = line.dirty = 0;
    make_oldest(index_of(line));
}

} // namespace detail
} // namespace durango
