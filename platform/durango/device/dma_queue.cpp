#include <durango/device/dma_queue.hpp>

#include <durango/dma/codecs.hpp>
#include <durango/races/watched_requests.hpp>

namespace durango::detail {
namespace {

std::unique_ptr<Transfer> transfer_for(const command::Transcode& transcode) {
    refuse_overlap(transcode.from, transcode.to);
    const auto create = transcode.codec == Transfer::Codec::lz_encoder   ? lz_encoding
                        : transcode.codec == Transfer::Codec::lz_decoder ? lz_decoding
                                                                         : jpeg_decoding;
    return create(transcode.from.addresses, transcode.to.addresses);
}

std::unique_ptr<Transfer> transfer_for(const command::CopyRectangles& copy) {
    const Format& format = (copy.to.surface != nullptr ? copy.to : *copy.from).surface->format();
    const unsigned shift = format.block_shift();
    std::vector<RectangleCopy::Rectangle> rectangles;
    for (const TexelRectangle& area : copy.rectangles) {
        const auto corner = [&](const Buffer& buffer, std::array<unsigned, 2> at) -> RectangleCopy::Corner {
            return {buffer.addresses.first,
                    buffer.surface != nullptr ? &buffer.surface->level(area.mip) : nullptr, at[0] >> shift,
                    at[1] >> shift};
        };
        rectangles.push_back({copy.from ? std::optional(corner(*copy.from, area.from)) : std::nullopt,
                              corner(copy.to, area.to), ((area.size[0] - 1) >> shift) + 1,
                              ((area.size[1] - 1) >> shift) + 1});
    }
    RectangleCopy::Element fill{};
    format.encode(copy.color, fill.data());
    return std::make_unique<RectangleCopy>(std::move(rectangles), format.bytes, fill);
}

} // namespace

bool DmaQueue::accepts(const Command::Action& action) const {
    return is_any_of<command::Copy, command::Fill, command::Transcode, command::CopyRectangles,
                     command::Signal, command::Wait>(action);
}

void DmaQueue::start(const Command::Action& action) {
    // All but a fence's word, which is for synchronising and so cannot race.
    const auto watched = [footprint = origin().footprint](std::unique_ptr<Transfer> transfer) {
        return footprint != nullptr ? std::make_unique<WatchedTransfer>(std::move(transfer), *footprint)
                                    : std::move(transfer);
    };
    if (const auto* copy = std::get_if<command::Copy>(&action)) {
        start_transfer(watched(std::make_unique<ByteCopy>(copy->from.addresses.first, copy->to.addresses)),
                       copy->from, copy->to);
    } else if (const auto* fill = std::get_if<command::Fill>(&action)) {
        start_transfer(watched(std::make_unique<ByteCopy>(fill->buffer.addresses, fill->word)), {},
                       fill->buffer);
    } else if (const auto* transcode = std::get_if<command::Transcode>(&action)) {
        start_transfer(watched(transfer_for(*transcode)), transcode->from, transcode->to, [this, transcode] {
            if (!transfer_->error.empty() && !is_stopped_) {
                driver().on_error(InputError(std::string(origin().place),
                                             transcode->description + ": " + transfer_->error));
            }
        });
    } else if (const auto* rectangles = std::get_if<command::CopyRectangles>(&action)) {
        start_transfer(watched(transfer_for(*rectangles)), rectangles->from, rectangles->to);
    } else if (const auto* signal = std::get_if<command::Signal>(&action)) {
        const Buffer& word = signal->fence.word();
        start_transfer(std::make_unique<ByteCopy>(word.addresses, signal->value), {}, word,
                       [this, signal] { driver().fences.notify(signal->fence); });
    } else {
        const auto& wait = std::get<command::Wait>(action);
        report_start();
        wait.fence.on_reached(wait.value, [this, resets = resets_] {
            if (resets == resets_) { // otherwise the command has been dropped
                wait_over_.set(Time{});
            }
        });
    }
}

void DmaQueue::start_transfer(std::unique_ptr<Transfer> transfer, const std::optional<Buffer>& from,
                              const Buffer& to, std::function<void()> on_written) {
    transfer_ = std::move(transfer);
    transfer_->destination = to.resource;
    Job job{driver().now(), {{to.addresses, true}}};
    if (from) {
        transfer_->source = from->resource;
        job.uses.push_back({from->addresses});
    }
    Attributes who = attributes_for(origin());
    who.job = driver().jobs.open(std::move(job));
    const auto on_done = [this, id = who.job, on_written = std::move(on_written)] {
        driver().jobs.close(id);
        on_written();
        transfer_.reset();
        finish();
    };
    driver().soc.dma_engine(agent().unit).submit({transfer_.get(), who, [this] { report_start(); }, on_done});
}

void DmaQueue::end_reset() {
    SerialQueue::end_reset();
    transfer_.reset();
    wait_over_.cancel();
    ++resets_;
}

void DmaQueue::stop() {
    is_stopped_ = true;
    if (transfer_) {
        transfer_->error = "stopped";
    }
}

} // namespace durango::detail
