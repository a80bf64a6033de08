#include <durango/geometry/batch_builder.hpp>

#include <numeric>
#include <utility>

namespace durango::detail {
namespace {

std::vector<unsigned> corners_to_keep(const Pipeline& pipeline) {
    const InputAssembly& assembly = pipeline.assembly;
    std::vector<unsigned> all(vertices_per_primitive(assembly));
    std::iota(all.begin(), all.end(), 0U);
    if (!has_adjacency(assembly.topology) || pipeline.geometry) {
        return all;
    }
    return all.size() == 4 ? std::vector{1U, 2U} : std::vector{0U, 2U, 4U};
}

} // namespace

BatchBuilder::BatchBuilder(std::shared_ptr<ActiveDraw> draw, IndexFetcher& indices)
    : draw_(std::move(draw)), indices_(indices), assembler_(draw_->pipeline.assembly),
      kept_corners_(corners_to_keep(draw_->pipeline)),
      shares_vertices_((draw_->call.indices || is_strip(draw_->pipeline.assembly.topology)) &&
                       !draw_->pipeline.tessellation) {
    const Pipeline& pipeline = draw_->pipeline;
    if (draw_->call.indices && pipeline.assembly.restarts && is_strip(pipeline.assembly.topology)) {
        restart_index_ = draw_->call.indices->size == 2 ? UINT16_MAX : UINT32_MAX;
    }
    instance_ = pipeline.range.count == 0 ? pipeline.range.instances : 0;
    indices.start(*draw_);
}

std::shared_ptr<Batch> BatchBuilder::next() {
    const DrawRange& range = draw_->pipeline.range;
    while (instance_ < range.instances && !is_full()) {
        if (taken_ == range.count) {
            if (assembler_.restart()) {
                add_primitive();
            }
            ++instance_;
            taken_ = primitive_id_ = 0;
            continue;
        }
        const std::optional<std::uint64_t> index = indices_.take();
        if (!index) {
            return nullptr;
        }
        ++taken_;
        if (index == restart_index_ ? assembler_.restart() : assembler_.add(*index)) {
            add_primitive();
        }
    }
    return std::exchange(open_, nullptr);
}

bool BatchBuilder::is_full() const {
    const std::optional<TessellationSetup>& tessellation = draw_->pipeline.tessellation;
    return open_ &&
           (open_->is_full() || (tessellation && open_->primitives() == tessellation->patches_per_group));
}

void BatchBuilder::add_primitive() {
    if (!open_) {
        open_ = std::make_shared<Batch>(draw_, kept_corners_.size());
    }
    for (const unsigned corner : kept_corners_) {
        open_->add_corner({assembler_.corners()[corner], instance_}, shares_vertices_);
    }
    open_->primitive_ids.push_back(primitive_id_++);
}

} // namespace durango::detail
