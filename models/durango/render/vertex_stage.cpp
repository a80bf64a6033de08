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
    : block_(block), config_(config), clock_(statistics.clock()), on_shaded_(std::move(on_shaded)),
      indices_(block, block.to_memory, config.index_lines, [this] { advance(); }),
      vertices_(statistics, "vertices", "", "Vertices shaded"),
      vertex_rate_(statistics, "vertex_rate", Cause::Role::busy,
                   "The rasteriser hands vertices to their shader"),
      parameter_cache_full_(statistics, "parameter_cache", Cause::Role::backpressure,
                            "Vertices wait until earlier ones have left the parameter cache"),
      alarm_(block, [this] { advance(); }), waves_due_(block, [this](Transaction* launch, Time /*time*/) {
          static_cast<Batch*>(launch->hop().context)->is_shaded = true;
          launch->release();
          on_shaded_();
      }) {
    block.from_cp.on_offer([this] { alarm_.set(block_.from_cp.offer_time()); });
    block.vertex_waves.on_response(
        [this](Transaction& launch, Time time) { waves_due_.push(&launch, time); });
}

std::shared_ptr<Batch> VertexStage::take() {
    if (batches_.empty() || !batches_.front()->is_shaded) {
        return nullptr;
    }
    std::shared_ptr<Batch> batch = std::move(batches_.front());
    batches_.pop_front();
    alarm_.set(Time{});
    return batch;
}

void VertexStage::release(Batch& batch) {
    if (--batch.users == 0) {
        parameter_space_used_ = parameter_space_used_ - batch.parameter_space;
        alarm_.set(next_ ? Time{} : never);
    }
}

/// Takes up the draw on offer if it is due and valid. An invalid one gets an error response.
bool VertexStage::start_draw(Time now) {
    DrawTargetPort& draws = block_.from_cp;
    if (draws.offer() == nullptr || draws.offer_time() > now) {
        alarm_.set(draws.offer() == nullptr ? never : draws.offer_time());
        return false;
    }
    Transaction& message = *draws.offer();
    const DrawCall* call = message.extension<DrawMessage>().call;
    if (const std::string fault = fault_of(call); !fault.empty()) {
        report_bad_work(block_, fault);
        draws.accept(now).respond(now, tlm::TLM_GENERIC_ERROR_RESPONSE);
        return false;
    }
    draw_ = std::make_shared<ActiveDraw>(ActiveDraw{*call, pipeline_of(*call), message.attributes()});
    builder_.emplace(draw_, indices_);
    return true;
}

void VertexStage::advance() {
    const Time now = alarm_.now();
    if (!draw_ && !start_draw(now)) {
        return;
    }
    while (batches_.size() < config_.vertex_waves && launch_next_batch(now)) {
    }
    if (next_ || !builder_->is_done()) {
        indices_.fetch(now);
    } else {
        builder_.reset();
        draw_->message = &block_.from_cp.accept(now);
        std::exchange(draw_, nullptr)->finish_one(now);
    }
    on_shaded_();
}

/// Returns false if there is none yet, or no room for it. A batch always fits into an empty cache.
bool VertexStage::launch_next_batch(Time now) {
    if (!next_ && !(next_ = builder_->next())) {
        return false;
    }
    next_->parameter_space = parameter_space_of(*next_);
    if (parameter_space_used_ != Bytes{} &&
        parameter_space_used_ + next_->parameter_space > config_.parameter_cache) {
        stalled_since_ = std::min(stalled_since_, now);
        return false;
    }
    parameter_cache_full_.add(draw_->who, std::exchange(stalled_since_, never), now);
    Batch& batch = *batches_.emplace_back(std::move(next_));
    parameter_space_used_ += batch.parameter_space;
    ++draw_->unfinished;
    if (draw_->call.vertex_shader == nullptr) {
        batch.is_shaded = true;
        return true;
    }
    vertices_.add(draw_->who, batch.vertices.size());
    const Time start = vertex_lane_.occupy(now, clock_.period() * batch.vertices.size() / config_.engines);
    vertex_rate_.add(draw_->who, start, vertex_lane_.free_at());
    Transaction& message = launches_.make_message(draw_->who);
    auto& group = message.extension<GroupLaunch>();
    group.shader = draw_->call.vertex_shader;
    group.group = launched_++;
    group.io = &batch;
    message.hop().context = &batch;
    block_.vertex_waves.send(message, vertex_lane_.free_at());
    return true;
}

} // namespace durango::detail
