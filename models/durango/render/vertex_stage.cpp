#include <durango/render/vertex_stage.hpp>

#include <durango/core/input_error.hpp>
#include <durango/core/report.hpp>
#include <durango/links/draw_check.hpp>

#include <utility>

namespace durango::detail {
namespace {

/// Empty if the draw is valid.
std::string fault_of(const DrawCall* call) {
    if (call == nullptr) {
        return "the draw message has no call";
    }
    try {
        check_draw(*call);
    } catch (const InputError& error) {
        return error.what();
    }
    return {};
}

/// Every vertex takes at least one parameter. Which attributes a vertex in screen space uses is not known, so
/// it takes one.
Bytes parameter_space_of(const Batch& batch) {
    constexpr std::uint64_t parameter_size = std::uint64_t{4} * word_size;
    const Pipeline& pipeline = batch.draw->pipeline;
    const unsigned parameters = pipeline.is_screen_space ? 1 : std::max(pipeline.vertices.parameters, 1U);
    return Bytes{
        batch.draw->call.vertex_shader == nullptr ? 0 : batch.vertices.size() * parameters * parameter_size};
}

} // namespace

VertexStage::VertexStage(Rasteriser& block, const Rasteriser::Config& config, Statistics& statistics,
                         std::function<void()> on_shaded)
    : block_(block), config_(config), on_shaded_(std::move(on_shaded)),
      indices_(block, block.to_memory, config.index_lines, [this] { advance(); }),
      launcher_(block, block.vertex_waves, statistics, config.engines, [this] { advance(); }),
      l2_(block, block.to_slices, config.l2_requests, config.is_untimed, [this] { advance(); }),
      tessellation_({config.vertex_waves, config.engines * config.tessellator_rate, config.tessellation_ring,
                     config.factor_ring},
                    statistics, launcher_, l2_,
                    [this](Time /*now*/) { return builder_ ? builder_->next() : nullptr; }),
      geometry_({config.vertex_waves, config.esgs_ring, config.gsvs_ring}, statistics, launcher_,
                [this](Time now) { return tessellation_.next(now); }),
      stream_out_(statistics, l2_),
      draws_(statistics, "draws", "", "Draws, clears, resolves and decompressions started"),
      parameter_cache_full_(statistics, "parameter_cache", Cause::Role::backpressure,
                            "Vertices wait until earlier ones have left the parameter cache"),
      awaiting_indices_(statistics, "index_fetch", Cause::Role::window,
                        "A draw waits for its indices to come from memory"),
      too_many_waves_(statistics, "vertex_waves", Cause::Role::window,
                      "The rasteriser has all the waves of vertices in flight that it can track"),
      alarm_(block, [this] { advance(); }) {
    block.from_cp.on_offer([this] { alarm_.set(block_.from_cp.offer_time()); });
}

std::shared_ptr<Batch> VertexStage::take() {
    const Time now = alarm_.now();
    while (!batches_.empty() && batches_.front()->is_shaded &&
           stream_out_.write(*batches_.front(), batches_.size() > 1 && batches_[1]->draw == batches_[0]->draw,
                             now)) {
        std::shared_ptr<Batch> batch = std::move(batches_.front());
        batches_.pop_front();
        alarm_.set(Time{});
        if (batch->draw->pipeline.rasterises && batch->stream == 0) {
            return batch;
        }
        release(*batch);
        batch->draw->finish_one(now);
    }
    return nullptr;
}

void VertexStage::release(Batch& batch, unsigned users) {
    batch.users -= users;
    if (batch.users == 0) {
        parameter_space_used_ = parameter_space_used_ - batch.parameter_space;
        alarm_.set(next_ ? Time{} : never);
    }
}

/// Takes up the draw on offer if it is due and valid. An invalid one gets an error response.
void VertexStage::start_draw(Time now) {
    DrawTargetPort& draws = block_.from_cp;
    if (draws.offer() == nullptr || draws.offer_time() > now) {
        alarm_.set(draws.offer() == nullptr ? never : draws.offer_time());
        return;
    }
    Transaction& message = *draws.offer();
    const DrawCall* call = message.extension<DrawMessage>().call;
    if (const std::string fault = fault_of(call); !fault.empty()) {
        report_bad_work(block_, fault);
        draws.accept(now).respond(now, tlm::TLM_GENERIC_ERROR_RESPONSE);
        return;
    }
    draw_ = std::make_shared<ActiveDraw>(ActiveDraw{*call, pipeline_of(*call), message.attributes()});
    draws_.add(draw_->who);
    builder_.emplace(draw_, indices_);
}

void VertexStage::advance() {
    const Time now = alarm_.now();
    if (!draw_) {
        start_draw(now);
    }
    while (batches_.size() < config_.vertex_waves && launch_next_batch(now)) {
    }
    if (draw_ && (next_ || !builder_->is_done())) {
        indices_.fetch(now);
    } else if (draw_) {
        builder_.reset();
        draw_->message = &block_.from_cp.accept(now);
        std::exchange(draw_, nullptr)->finish_one(now);
    }
    note_stall(now);
    on_shaded_();
}

/// A draw that lacks neither room nor indices waits for waves, of this stage or an earlier one.
void VertexStage::note_stall(Time now) {
    if (next_) {
        stall_.set(&parameter_cache_full_, next_->draw->who, now);
    } else if (draw_) {
        const bool lacks_indices = batches_.size() < config_.vertex_waves && indices_.is_awaited();
        stall_.set(lacks_indices ? &awaiting_indices_ : &too_many_waves_, draw_->who, now);
    } else {
        stall_.set(nullptr, {}, now);
    }
}

/// Returns false if there is none yet, or no room for it. A batch always fits into an empty cache.
bool VertexStage::launch_next_batch(Time now) {
    if (!next_ && !(next_ = geometry_.next(now))) {
        return false;
    }
    next_->parameter_space = parameter_space_of(*next_);
    if (parameter_space_used_ != Bytes{} &&
        parameter_space_used_ + next_->parameter_space > config_.parameter_cache) {
        return false;
    }
    const std::shared_ptr<Batch>& batch = batches_.emplace_back(std::move(next_));
    parameter_space_used_ += batch->parameter_space;
    if (batch->draw->call.vertex_shader == nullptr) {
        batch->is_shaded = true;
    } else {
        launcher_.shade(batch, now);
    }
    return true;
}

} // namespace durango::detail
