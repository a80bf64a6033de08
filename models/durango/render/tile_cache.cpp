#include <durango/render/tile_cache.hpp>

#include <utility>

namespace durango::detail {

TileCache::TileCache(Bytes size, unsigned write_back_limit, Place place, Send send, IsRemote is_remote)
    : array_({Bytes{line_of(size.value)}, static_cast<unsigned>(size.value / line_size)}),
      states_(size.value / line_size), reporter_(place.holder, place.instance), send_(std::move(send)),
      is_remote_(std::move(is_remote)), write_back_limit_(write_back_limit) {}

CacheLine* TileCache::claim(std::uint64_t line, ByteMask wanted, ByteMask supplied, const Attributes& who,
                            Time now) {
    CacheLine* way = array_.find(line);
    if (way == nullptr) {
        if (!array_.has_way_for(line) || !evict(*(way = &array_.victim_for(line, who)), now)) {
            return nullptr;
        }
        array_.assign(*way, line, who);
        states_[array_.index_of(*way)] = {};
    } else {
        array_.touch(*way);
    }
    State& state = states_[array_.index_of(*way)];
    if (state.claims++ == 0) {
        array_.set_locked(*way, true);
    }
    if ((wanted & ~state.valid_after_claims) != 0) {
        state.valid_after_claims = whole_line;
        state.is_fetching = true;
        Transaction& read = pool_.make(tlm::TLM_READ_COMMAND, line, line_size, reporter_.on_behalf_of(who));
        read.hop().context = this;
        read.hop().note = array_.index_of(*way);
        send_(read, now);
    }
    state.valid_after_claims |= supplied;
    return way;
}

void TileCache::release(CacheLine& line, ByteMask written, const Attributes& who, Time now) {
    if (written != 0) {
        line.valid |= written;
        line.dirty |= written;
        line.owner = who;
        reporter_.report(MemoryEvent::Kind::write, line.address, written, now, who);
    }
    if (--states_[array_.index_of(line)].claims == 0) {
        array_.set_locked(line, false);
    }
}

/// A write to the hub takes along the wholly written lines next to it in its stripe, as one transaction.
AddressRange TileCache::written_back_with(const CacheLine& line) {
    const auto is_complete = [this](std::uint64_t address) {
        const CacheLine* other = array_.find(address);
        return other != nullptr && other->dirty == whole_line && !other->locked;
    };
    AddressRange lines{line.address, line.address + line_size};
    if (line.dirty == whole_line && is_remote_(line.address)) {
        while (lines.first % stripe_size != 0 && is_complete(lines.first - line_size)) {
            lines.first -= line_size;
        }
        while (lines.end % stripe_size != 0 && is_complete(lines.end)) {
            lines.end += line_size;
        }
    }
    return lines;
}

void TileCache::write_back(CacheLine& line, Time now, JobId flush) {
    ++write_backs_;
    reporter_.report(MemoryEvent::Kind::eviction, line.address, line.dirty, now, line.owner, flush);
    Transaction& write = pool_.make_in_line(tlm::TLM_WRITE_COMMAND, line.address,
                                            std::exchange(line.dirty, 0), reporter_.on_behalf_of(line.owner));
    write.read_from(line.data.data());
    write.hop().context = this;
    write.hop().note = first_sent_ + sent_.size();
    sent_.push({write.get_address(), &write});
    send_(write, now);
}

/// Returns false if its write-back has to wait.
bool TileCache::evict(CacheLine& line, Time now, JobId flush) {
    if (line.dirty != 0) {
        const AddressRange lines = written_back_with(line);
        if (write_backs_ > 0 && write_backs_ + lines.lines() > write_back_limit_) {
            return false;
        }
        for (std::uint64_t address = lines.first; address != lines.end; address += line_size) {
            write_back(address == line.address ? line : *array_.find(address), now, flush);
        }
    }
    if (line.valid != 0) {
        reporter_.report(MemoryEvent::Kind::invalidation, line.address, line.valid, now, line.owner, flush);
    }
    return true;
}

bool TileCache::flush(AddressRange range, JobId job, Time now) {
    for (CacheLine& line : array_.lines()) {
        if (line.address != CacheLine::vacant && range.touches_line(line.address)) {
            if (!evict(line, now, job)) {
                return false;
            }
            array_.drop(line);
        }
    }
    return write_backs_ == 0;
}

void TileCache::flush_untimed(const std::function<void(const CacheLine&)>& write) {
    for (CacheLine& line : array_.lines()) {
        if (line.address != CacheLine::vacant && !line.locked) {
            write(line);
            array_.drop(line);
        }
    }
}

void TileCache::on_response(Transaction& response, Time now) {
    if (response.is_write()) {
        --write_backs_;
        sent_[response.hop().note - first_sent_].write = nullptr;
        for (; !sent_.empty() && sent_.front().write == nullptr; ++first_sent_) {
            sent_.pop();
        }
    } else {
        CacheLine& line = array_.lines()[response.hop().note];
        copy_masked(line.data.data(), response.get_data_ptr(), ~line.valid);
        reporter_.report(MemoryEvent::Kind::fill, line.address, ~line.valid, now, response.attributes());
        line.valid = whole_line;
        states_[response.hop().note].is_fetching = false;
    }
    response.release();
}

void TileCache::list_pages(PageSet& pages) const {
    for (std::size_t index = 0; index < sent_.size(); ++index) {
        pages.add(sent_[index].address);
    }
    array_.list_pages(pages);
}

void TileCache::reconcile(const Transaction& read) {
    const unsigned offset = offset_in_line(read.get_address());
    const auto copy_into_read = [&](const LineData& data, ByteMask bytes) {
        copy_masked(read.get_data_ptr(), &data[offset], read.data_mask() & bytes >> offset);
    };
    for (std::size_t index = 0; index < sent_.size(); ++index) {
        if (const auto [address, write] = sent_[index]; write != nullptr && line_of(address) == read.line()) {
            LineData data{};
            copy_masked(&data[offset_in_line(address)], write->get_data_ptr(), write->data_mask());
            copy_into_read(data, write->data_mask() << offset_in_line(address));
        }
    }
    if (const CacheLine* line = array_.find(read.line())) {
        copy_into_read(line->data, line->dirty);
    }
}

} // namespace durango::detail
