#include <durango/render/tile_unit.hpp>

#include <durango/core/report.hpp>

#include <utility>

namespace durango::detail {

TileUnit::TileUnit(sc_core::sc_object& owner, const std::string& group, const Clock& clock,
                   const Shape& shape, TargetEnd& input, const TileCache::Send& send)
    : statistics_(group, clock), owner_(owner), shape_(shape), clock_(clock), input_(input),
      cache_(shape.cache_size, shape.write_back_limit, shape.place, send, shape.is_remote),
      metadata_cache_(shape.metadata_cache_size, shape.write_back_limit, {}, send, shape.is_remote),
      busy_(statistics_, "quad_rate", Cause::Role::busy, "A render back end works on quads"),
      memory_(statistics_, "memory", Cause::Role::window,
              "A render back end waits for its cache to fill or drain"),
      alarm_(owner, [this] { advance(); }) {
    input.on_offer([this] { alarm_.set(input_.offer_time()); });
}

void TileUnit::advance() {
    const Time now = alarm_.now();
    for (bool moved = true; moved;) {
        moved = finish(now);
        moved = claim_lines(now) || moved;
        moved = accept(now) || moved;
    }
    if (awaiting_metadata_.empty() && awaiting_lines_.empty()) {
        if (is_flushing_) {
            on_drained_();
        }
    } else if (free_at_ > now) {
        alarm_.set(free_at_);
    } else {
        stalled_since_ = std::min(stalled_since_, now);
    }
}

void TileUnit::perform_untimed(Tile& tile, const Attributes& who, DirectLines& lines) {
    for (unsigned index = 0; target_of(*tile.state, index) != nullptr; ++index) {
        TileWork& work = start_work(tile, index, who);
        work.direct = &lines;
        work.metadata = work.target->metadata ? lines.open(line_of(work.metadata_bit / 8)) : nullptr;
        plan(work);
        execute(work);
        lines.close();
        pool_.give(work);
    }
}

TileWork& TileUnit::start_work(Tile& tile, unsigned index, const Attributes& who) {
    const RenderTarget& target = *target_of(*tile.state, index);
    TileWork& work = pool_.take();
    std::vector<TileWork::Need> needs = std::move(work.needs);
    needs.clear();
    work = {nullptr, &tile, &target, index, who};
    work.needs = std::move(needs);
    work.who.resource = target.resource;
    if (target.metadata) {
        work.metadata_bit =
            *target.metadata * 8 + metadata_bit_of(tile.x, tile.y, target.surface->width(),
                                                   target.surface->metadata_bits(), shape_.pipes);
    }
    return work;
}

bool TileUnit::accept(Time now) {
    Transaction* message = input_.offer();
    if (message == nullptr || (is_flushing_ && next_target_ == 0) ||
        awaiting_metadata_.size() + awaiting_lines_.size() >= shape_.queue_depth) {
        return false;
    }
    if (input_.offer_time() > now) {
        alarm_.set(input_.offer_time());
        return false;
    }
    Tile* const offered = message->extension<TileMessage>().tile;
    if (!is_valid(offered)) {
        report_bad_work(owner_,
                        "a tile message has no tile, or its tile does not lie in a target of this unit");
        input_.accept(now).respond(now, tlm::TLM_GENERIC_ERROR_RESPONSE);
        next_target_ = 0;
        return true;
    }
    TileWork& work = start_work(*offered, next_target_, message->attributes());
    if (work.target->metadata) {
        work.metadata_way =
            metadata_cache_.claim(line_of(work.metadata_bit / 8), whole_line, 0, work.who, now);
        if (work.metadata_way == nullptr) {
            pool_.give(work);
            return false;
        }
        work.metadata = work.metadata_way->data.data();
    }
    if (target_of(*offered->state, ++next_target_) == nullptr) {
        next_target_ = 0;
        work.message = &input_.accept(now);
    }
    awaiting_metadata_.push(&work);
    return true;
}

/// The rasteriser has checked all of the draw's state. This only keeps another sender's mistake from
/// crashing.
bool TileUnit::is_valid(const Tile* tile) const {
    const RenderTarget* target =
        tile != nullptr && tile->state != nullptr ? target_of(*tile->state, next_target_) : nullptr;
    return target != nullptr && target->surface != nullptr && (tile->x | tile->y) % tile_edge == 0 &&
           tile->x < target->surface->width() && tile->y < target->surface->height();
}

bool TileUnit::claim_lines(Time now) {
    if (awaiting_metadata_.empty()) {
        return false;
    }
    TileWork& work = *awaiting_metadata_.front();
    if (!claimed_) {
        if (work.metadata_way != nullptr && !metadata_cache_.is_ready(*work.metadata_way)) {
            return false;
        }
        plan(work);
        claimed_ = 0;
    }
    for (std::size_t& index = *claimed_; index < work.needs.size(); ++index) {
        TileWork::Need& need = work.needs[index];
        need.way = cache_.claim(need.line, need.wanted, need.supplied, work.who, now);
        if (need.way == nullptr) {
            return false;
        }
        need.data = need.way->data.data();
    }
    claimed_.reset();
    awaiting_lines_.push(awaiting_metadata_.pop());
    return true;
}

/// It is asked again after every response, so it starts with the line that was missing last time.
bool TileUnit::has_lines(TileWork& work) const {
    for (std::size_t checked = 0; checked < work.needs.size(); ++checked) {
        if (!cache_.is_ready(*work.needs[work.awaited].way)) {
            return false;
        }
        work.awaited = work.awaited + 1 < work.needs.size() ? work.awaited + 1 : 0;
    }
    return true;
}

bool TileUnit::finish(Time now) {
    if (awaiting_lines_.empty() || free_at_ > now) {
        return false;
    }
    TileWork& work = *awaiting_lines_.front();
    if (!has_lines(work)) {
        return false;
    }
    awaiting_lines_.pop();
    memory_.add(work.who, std::exchange(stalled_since_, never), now);
    free_at_ = clock_.after(now, Cycles{execute(work)});
    busy_.add(work.who, now, free_at_);
    release_lines(work, now);
    if (work.message != nullptr) {
        work.message->respond(free_at_, tlm::TLM_OK_RESPONSE);
    }
    pool_.give(work);
    return true;
}

/// The observer must see the reads before any write.
void TileUnit::release_lines(const TileWork& work, Time now) {
    for (const TileWork::Need& need : work.needs) {
        cache_.report(MemoryEvent::Kind::read, need.line, need.read, work.who, now);
    }
    for (const Layout* layout : work.compressed) {
        for (unsigned pixel = 0; layout != nullptr && pixel < pixels_per_tile;
             pixel += line_size / layout->shape().bytes) {
            cache_.report(MemoryEvent::Kind::metadata_write, work.address_of(*layout, pixel), whole_line,
                          work.who, now);
        }
    }
    for (const TileWork::Need& need : work.needs) {
        cache_.release(*need.way, need.written, work.who, now);
    }
    if (work.metadata_way != nullptr) {
        metadata_cache_.release(*work.metadata_way, work.changes_metadata ? whole_line : 0, work.who, now);
    }
}

const TileWork* TileUnit::pending_before(const TileWork& work) const {
    for (std::size_t index = work.metadata != nullptr ? awaiting_lines_.size() : 0; index-- > 0;) {
        if (const TileWork* other = awaiting_lines_[index];
            other->metadata_bit == work.metadata_bit && other->metadata != nullptr) {
            return other;
        }
    }
    return nullptr;
}

bool TileUnit::flush(AddressRange range, JobId job) {
    const Time now = alarm_.now();
    is_flushing_ = true;
    if (!awaiting_metadata_.empty() || !awaiting_lines_.empty() || next_target_ != 0) {
        return false;
    }
    const bool is_metadata_flushed = metadata_cache_.flush({}, job, now);
    is_flushing_ = !(cache_.flush(range, job, now) && is_metadata_flushed);
    if (!is_flushing_) {
        alarm_.set(now);
    }
    return !is_flushing_;
}

} // namespace durango::detail
