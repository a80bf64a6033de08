#include <durango/geometry/batch_builder.hpp>

#include <numeric>
#include <utility>

namespace durango::detail {
namespace {

std::vector<unsigned> corners_to_keep(const InputAssembly& assembly) {
    std::vector<unsigned> all(vertices_per_primitive(assembly));
    std::iota(all.begin(), all.end(), 0U);
    if (!has_adjacency(assembly.topology)) {
        return all;
    }
    return all.size() == 4 ? std::vector{1U, 2U} : std::vector{0U, 2U, 4U};
}

} // namespace

BatchBuilder::BatchBuilder(std::shared_ptr<ActiveDraw> draw, IndexFetcher& indices)
    : draw_(std::move(draw)), indices_(indices), assembler_(draw_->pipeline.assembly),
      kept_corners_(corners_to_keep(draw_->pipeline.assembly)),
      shares_vertices_(draw_->call.indices || is_strip(draw_->pipeline.assembly.topology)) {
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
    return open_ && (open_->vertices.size() + kept_corners_.size() > wave_size ||
                     open_->primitives() == most_primitives);
}

void BatchBuilder::add_primitive() {
    if (!open_) {
        open_ = std::make_shared<Batch>(draw_, kept_corners_.size());
    }
    for (const unsigned corner : kept_corners_) {
        open_->corners.push_back(lane_of({assembler_.corners()[corner], instance_}));
    }
    open_->primitive_ids.push_back(primitive_id_++);
}

std::uint8_t BatchBuilder::lane_of(const VertexId& vertex) {
    const std::vector<VertexId>& known = open_->vertices;
    const auto found = shares_vertices_ ? std::find(known.rbegin(), known.rend(), vertex) : known.rend();
    return found != known.rend() ? static_cast<std::uint8_t>(known.rend() - found - 1)
                                 : open_->add_vertex(vertex);
}

} // namespace durango::detail
