#include <durango/geometry/stream_out.hpp>

#include <cstring>
#include <utility>

namespace durango::detail {
namespace {

void append_word(L2Client::Data& data, std::uint32_t word) {
    data.resize(data.size() + word_size);
    std::memcpy(&data[data.size() - word_size], &word, word_size);
}

} // namespace

StreamOut::StreamOut(Statistics& statistics, L2Client& l2)
    : l2_(l2), written_(statistics, "streamed_primitives", "", "Primitives that stream-out has written"),
      dropped_(statistics, "overflowed_primitives", "", "Those for which a stream-out buffer had no room"),
      bytes_(statistics, "streamed_bytes", "B", "Written to stream-out buffers"),
      stalled_(statistics, "stream_out", Cause::Role::window, "Stream-out waits for the L2") {}

bool StreamOut::write(const Batch& batch, bool is_followed, Time now) {
    const std::vector<StreamOutBuffer>& buffers = batch.draw->pipeline.stream_out;
    if (buffers.empty()) {
        return true;
    }
    if (draw_ != batch.draw) {
        draw_ = batch.draw;
        read_counters(now);
    }
    if (counters_awaited_ > 0 || l2_.has_backlog()) {
        stalled_since_ = std::min(stalled_since_, now);
        return false;
    }
    stalled_.add(draw_->who, std::exchange(stalled_since_, never), now);
    write_primitives(batch, now);
    for (std::size_t index = 0; index < buffers.size() && !is_followed; ++index) {
        if (const std::optional<StreamOutBuffer::Range>& counter = buffers[index].counter) {
            L2Client::Data data;
            append_word(data, filled_[index]);
            send(*counter, 0, std::move(data), now);
        }
    }
    return true;
}

/// A slice keeps the order of its requests, so this sees what an earlier draw has written.
void StreamOut::read_counters(Time now) {
    filled_ = {};
    const std::vector<StreamOutBuffer>& buffers = draw_->pipeline.stream_out;
    for (std::size_t index = 0; index < buffers.size(); ++index) {
        if (const std::optional<StreamOutBuffer::Range>& counter = buffers[index].counter) {
            ++counters_awaited_;
            l2_.read(counter->address, word_size, attributes_for(*counter), now,
                     [this, index](const L2Client::Data& data, Time /*time*/) {
                         std::memcpy(&filled_[index], data.data(), word_size);
                         --counters_awaited_;
                     });
        }
    }
}

void StreamOut::write_primitives(const Batch& batch, Time now) {
    const std::vector<StreamOutBuffer>& buffers = draw_->pipeline.stream_out;
    std::vector<std::size_t> own;
    std::uint64_t primitives = batch.primitives();
    for (std::size_t index = 0; index < buffers.size(); ++index) {
        if (const StreamOutBuffer& buffer = buffers[index]; buffer.stream == batch.stream) {
            own.push_back(index);
            const std::uint64_t room =
                buffer.memory.size - std::min<std::uint64_t>(filled_[index], buffer.memory.size);
            primitives =
                std::min(primitives, room / (buffer.channels.size() * word_size * batch.primitive_size));
        }
    }
    if (own.empty()) {
        return;
    }
    written_.add(draw_->who, primitives);
    dropped_.add(draw_->who, batch.primitives() - primitives);
    for (const std::size_t index : own) {
        L2Client::Data data;
        for (std::size_t corner = 0; corner < primitives * batch.primitive_size; ++corner) {
            for (const unsigned channel : buffers[index].channels) {
                append_word(data, batch.bits(channel, batch.corners[corner]));
            }
        }
        if (const auto size = static_cast<std::uint32_t>(data.size()); size > 0) {
            bytes_.add(draw_->who, size);
            send(buffers[index].memory, std::exchange(filled_[index], filled_[index] + size), std::move(data),
                 now);
        }
    }
}

/// The draw lasts until the write has ended.
void StreamOut::send(const StreamOutBuffer::Range& range, std::uint64_t offset, L2Client::Data data,
                     Time now) {
    ++draw_->unfinished;
    l2_.write(range.address + offset, std::move(data), attributes_for(range), now,
              [draw = draw_](const L2Client::Data& /*data*/, Time time) { draw->finish_one(time); });
}

Attributes StreamOut::attributes_for(const StreamOutBuffer::Range& range) const {
    Attributes who = draw_->who;
    who.resource = range.resource;
    return who;
}

} // namespace durango::detail
