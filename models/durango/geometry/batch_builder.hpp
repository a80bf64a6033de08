/// Assembles a draw's primitives and gathers them into batches. A vertex that several primitives of a batch
/// share is shaded once, and a batch may hold several instances.
#pragma once

#include <durango/geometry/batch.hpp>
#include <durango/geometry/index_fetcher.hpp>
#include <durango/geometry/primitive_assembler.hpp>

namespace durango::detail {

class BatchBuilder {
public:
    BatchBuilder(std::shared_ptr<ActiveDraw> draw, IndexFetcher& indices);

    /// The next batch. Null if its indices have yet to arrive, or after the last.
    std::shared_ptr<Batch> next();
    bool is_done() const { return instance_ == draw_->pipeline.range.instances && !open_; }

private:
    void add_primitive();
    bool is_full() const;

    std::shared_ptr<ActiveDraw> draw_;
    IndexFetcher& indices_;
    PrimitiveAssembler assembler_;
    std::vector<unsigned> kept_corners_; // only a geometry shader needs adjacent vertices
    std::optional<std::uint64_t> restart_index_;
    bool shares_vertices_; // a hull shader finds each control point in the LDS by its lane

    std::uint32_t instance_ = 0;
    std::uint64_t taken_ = 0; // indices of that instance
    std::uint64_t primitive_id_ = 0;
    std::shared_ptr<Batch> open_;
};

} // namespace durango::detail
