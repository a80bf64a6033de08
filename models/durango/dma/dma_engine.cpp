#include <durango/dma/dma_engine.hpp>

#include <durango/core/parameters.hpp>

namespace durango {

void DmaEngine::Config::declare(Parameters& parameters) {
    const Range<Bandwidth> rates{{1e3}, {1e12}};
    parameters.add("dma.outstanding", outstanding, {1, 4096}, Provenance::assumed,
                   "Lines that an engine reads ahead; likewise, writes in flight");
    parameters.add("dma.setup", setup, {Cycles{1}, Cycles{1'000'000}}, Provenance::assumed,
                   "GPU clocks before a transfer's first access");
    parameters.add("dma.lz_encode_rate", lz_encode_rate, rates, Provenance::fitted,
                   "Uncompressed bytes that engine 3 encodes");
    parameters.add("dma.lz_decode_rate", lz_decode_rate, rates, Provenance::fitted,
                   "Uncompressed bytes that engine 3 decodes");
    parameters.add("dma.jpeg_pixel_rate", jpeg_pixel_rate, {Frequency{1e3}, Frequency{1e12}},
                   Provenance::assumed, "Pixels that engine 4 decodes");
}

DmaEngine::DmaEngine(const sc_core::sc_module_name& name, const Config& config)
    : Block(name), config_(checked(config)), clock_(config.clock), statistics_("dma", clock_),
      traffic_(statistics_),
      read_latency_(statistics_, "read_latency_ns", "From a read's issue to its response"),
      write_latency_(statistics_, "write_latency_ns",
                     "From a write's issue to its response, when it is visible"),
      transfers_(statistics_, "transfers", "", "Transfers started"),
      codec_busy_(statistics_, "codec", Cause::Role::busy, "A DMA engine encodes or decodes"),
      setting_up_(statistics_, "setup", Cause::Role::window, "A DMA engine sets up a transfer"),
      awaiting_memory_(statistics_, "memory", Cause::Role::window,
                       "A DMA engine waits for its reads and writes"),
      alarm_(*this, [this] { advance(); }),
      responses_(*this, [this](Transaction* response, Time time) { on_response(*response, time); }) {
    for (InitiatorPort* port : {&reads, &writes}) {
        port->on_response([this, port](Transaction& response, Time time) {
            port->report_if_failed(response);
            responses_.push(&response, time);
        });
    }
}

void DmaEngine::submit(Job job) {
    if (job.transfer == nullptr) {
        throw InputError("the DMA job has no transfer");
    }
    if (const unsigned able = engine_for(job.transfer->codec); able != 0 && able != config_.number) {
        throw InputError("only DMA engine " + std::to_string(able) + " has that codec");
    }
    jobs_.push_back(std::move(job));
    alarm_.set(Time{});
}

void DmaEngine::cancel() {
    jobs_.erase(jobs_.begin() + (has_started_ ? 1 : 0), jobs_.end());
    if (has_started_) {
        has_read_all_ = true;
        jobs_.front().on_done = nullptr;
    }
}

void DmaEngine::advance() {
    const Time now = alarm_.now();
    if (jobs_.empty()) {
        return;
    }
    if (!std::exchange(has_started_, true)) {
        has_read_all_ = false;
        output_from_ = clock_.after(now, config_.setup);
        codec_.occupy(output_from_, 0);
        transfers_.add(jobs_.front().attributes);
        setting_up_.add(jobs_.front().attributes, now, output_from_);
        if (jobs_.front().on_start) {
            jobs_.front().on_start();
        }
    }
    if (now < output_from_) {
        alarm_.set(output_from_);
        return;
    }
    for (bool moved = true; moved;) {
        write_due(now);
        moved = process(now);
        moved = read_ahead(now) || moved;
    }
    stall_.set(now < codec_.free_at() ? nullptr : &awaiting_memory_, jobs_.front().attributes, now);
    if (now < codec_.free_at()) {
        alarm_.set(codec_.free_at());
    } else if (has_read_all_ && batches_.empty() && written_ == output_.size() && writes_in_flight_ == 0) {
        const std::function<void()> done = std::move(jobs_.front().on_done);
        jobs_.pop_front();
        has_started_ = false;
        ++transfers_ended_;
        stall_.set(nullptr, {}, now);
        alarm_.set(now);
        if (done) {
            done();
        }
    }
}

bool DmaEngine::read_ahead(Time now) {
    Transfer& transfer = *jobs_.front().transfer;
    has_read_all_ = has_read_all_ || !transfer.error.empty();
    if (has_read_all_ || lines_held_ + batches_.size() / 4 >= config_.outstanding) {
        return false;
    }
    Transfer::Parts parts;
    if (const Transfer::Next next = transfer.next_batch(parts); next != Transfer::Next::batch) {
        has_read_all_ = next == Transfer::Next::none;
        return false;
    }
    Batch& batch = batches_.emplace_back(Batch{std::move(parts)});
    Attributes who = jobs_.front().attributes;
    who.resource = transfer.source;
    for (const LinePart& part : batch.parts) {
        Transaction& read = pool_.make_in_line(tlm::TLM_READ_COMMAND, part.line, part.bytes, who);
        read.hop() = {nullptr, 0, now, nullptr, batch.unanswered++, &batch};
        reads.send(read, now);
    }
    lines_held_ += batch.parts.size();
    return true;
}

bool DmaEngine::process(Time now) {
    if (batches_.empty() || batches_.front().unanswered > 0 || written_ < output_.size() ||
        now < codec_.free_at()) {
        return false;
    }
    Transfer& transfer = *jobs_.front().transfer;
    output_.clear();
    written_ = 0;
    const std::uint64_t work = transfer.error.empty() ? transfer.process(batches_.front().parts, output_) : 0;
    lines_held_ -= batches_.front().parts.size();
    batches_.pop_front();
    const Bandwidth rate = transfer.codec == Transfer::Codec::lz_encoder ? config_.lz_encode_rate
                           : transfer.codec == Transfer::Codec::lz_decoder
                               ? config_.lz_decode_rate
                               : Bandwidth{config_.jpeg_pixel_rate.hertz};
    output_from_ = codec_.occupy(now, work == 0 ? 0 : clock_.resolution().per_byte(rate) * work);
    codec_busy_.add(jobs_.front().attributes, output_from_, codec_.free_at());
    return true;
}

/// A batch's writes are spread evenly over the time that the codec takes for it.
void DmaEngine::write_due(Time now) {
    Attributes who = jobs_.front().attributes;
    who.resource = jobs_.front().transfer->destination;
    for (; written_ < output_.size() && writes_in_flight_ < config_.outstanding; ++written_) {
        const Time due = codec_.free_at() - Time{(codec_.free_at() - output_from_).value / output_.size() *
                                                 (output_.size() - written_ - 1)};
        if (due > now) {
            alarm_.set(due);
            return;
        }
        const LinePart& part = output_[written_];
        Transaction& write = pool_.make_in_line(tlm::TLM_WRITE_COMMAND, part.line, part.bytes, who);
        write.read_from(part.data.data());
        write.hop().accepted = now;
        ++writes_in_flight_;
        writes.send(write, now);
    }
}

void DmaEngine::on_response(Transaction& response, Time time) {
    traffic_.add(response.attributes(), response.is_write(), count_bytes(response.data_mask()));
    if (response.is_write()) {
        --writes_in_flight_;
        write_latency_.add(response.attributes(), time - response.hop().accepted);
    } else {
        Batch& batch = *static_cast<Batch*>(response.hop().context);
        if (response.is_response_ok()) { // the bytes of a failed read stay zero
            response.write_to(batch.parts[response.hop().note].data.data());
        }
        --batch.unanswered;
        read_latency_.add(response.attributes(), time - response.hop().accepted);
    }
    response.release();
    advance();
}

} // namespace durango
