#include <durango/geometry/index_fetcher.hpp>

#include <cstring>

namespace durango::detail {

IndexFetcher::IndexFetcher(sc_core::sc_object& owner, InitiatorPort& memory, unsigned lines,
                           std::function<void()> on_arrival)
    : memory_(memory), most_lines_(lines),
      arrivals_(owner, [on_arrival = std::move(on_arrival)](Transaction* read, Time /*time*/) {
          Line& line = *static_cast<Line*>(read->hop().context);
          if (read->is_response_ok()) { // otherwise the indices read as zeros
              read->write_to(line.data.data());
          }
          line.has_arrived = true;
          read->release();
          on_arrival();
      }) {
    memory.on_response([this](Transaction& read, Time time) {
        memory_.report_if_failed(read);
        arrivals_.push(&read, time);
    });
}

void IndexFetcher::start(const ActiveDraw& draw) {
    const DrawRange& range = draw.pipeline.range;
    draw_ = &draw;
    position_ = next_line_ = instances_to_fetch_ = 0;
    lines_.clear();
    if (const std::optional<DrawCall::Indices>& indices = draw.call.indices; indices && range.count > 0) {
        addresses_.first = indices->address + std::uint64_t{range.first} * indices->size;
        addresses_.end = addresses_.first + range.count * indices->size;
        lines_per_instance_ = divide_up(addresses_.end - line_of(addresses_.first), line_size);
        keeps_lines_ = lines_per_instance_ <= most_lines_;
        instances_to_fetch_ = keeps_lines_ ? std::min(range.instances, 1U) : range.instances;
    }
}

void IndexFetcher::fetch(Time now) {
    while (instances_to_fetch_ > 0 && lines_.size() < most_lines_) {
        const std::uint64_t line = line_of(addresses_.first) + next_line_ * line_size;
        const std::uint64_t first = std::max(line, addresses_.first);
        const std::uint64_t last = std::min(addresses_.end - 1, line + (line_size - 1));
        Transaction& read =
            reads_.make(tlm::TLM_READ_COMMAND, first, static_cast<unsigned>(last - first + 1), draw_->who);
        read.attributes().resource = draw_->call.indices->resource;
        read.hop().context = &lines_.emplace_back();
        memory_.send(read, now);
        if (++next_line_ == lines_per_instance_) {
            next_line_ = 0;
            --instances_to_fetch_;
        }
    }
}

std::optional<std::uint64_t> IndexFetcher::take() {
    const std::uint64_t position = position_;
    const std::uint64_t next = position + 1 == draw_->pipeline.range.count ? 0 : position + 1;
    if (!draw_->call.indices) {
        position_ = next;
        return position;
    }
    const unsigned size = draw_->call.indices->size;
    const std::uint64_t address = addresses_.first + position * size;
    const std::size_t line = keeps_lines_ ? (address - line_of(addresses_.first)) / line_size : 0;
    is_awaited_ = line >= lines_.size() || !lines_[line].has_arrived;
    if (is_awaited_) {
        return std::nullopt;
    }
    std::uint32_t index = 0;
    std::memcpy(&index, &lines_[line].data[offset_in_line(address)], size);
    position_ = next;
    if (!keeps_lines_ && (next == 0 || offset_in_line(address + size) == 0)) {
        lines_.pop_front();
    }
    return index;
}

} // namespace durango::detail
