#include <durango/geometry/tessellation_stage.hpp>

#include <durango/geometry/ring_wave_io.hpp>
#include <durango/geometry/tessellator.hpp>

#include <cstring>

namespace durango::detail {
namespace {

/// A vertex's index has its v above its u, and its instance is its patch in the group.
class DomainBatch final : public Batch {
public:
    DomainBatch(const Batch& patches, RingPart ring)
        : Batch(patches.draw, corners_of_state(patches), WaveKind::domain),
          patch_ids_(patches.primitive_ids) {
        input = std::move(ring);
    }

    /// The VGPRs are u, v, the patch's offset in the ring, and its number.
    LaneMask start_wave(unsigned /*wave*/, FirstRegisters& registers) const override {
        const auto coordinate = [](std::uint64_t fixed) {
            return bit_cast<std::uint32_t>(static_cast<float>(fixed & UINT32_MAX) / Tessellation::one);
        };
        for (unsigned lane = 0; lane < vertices.size(); ++lane) {
            const auto [point, patch] = vertices[lane];
            registers.vgprs[0][lane] = coordinate(point);
            registers.vgprs[1][lane] = coordinate(point >> 32);
            registers.vgprs[2][lane] = *input + patch * draw->pipeline.tessellation->patch_stride;
            registers.vgprs[3][lane] = static_cast<std::uint32_t>(patch_ids_[patch]);
        }
        *registers.sgprs++ = output ? *output : 0;
        return lanes();
    }

private:
    static unsigned corners_of_state(const Batch& patches) {
        return detail::corners_of(patches.draw->pipeline.tessellation->state);
    }

    std::vector<std::uint64_t> patch_ids_;
};

} // namespace

/// The batch's `output` is its part of the tessellation ring.
class TessellationStage::Group final : public RingWaveIo {
public:
    Group(std::shared_ptr<Batch> patches, RingPart factors_at)
        : batch(std::move(patches)), factor_part(std::move(factors_at)) {}

    LaneMask lanes() const override { return batch->lanes(); }

    /// The hull shader's VGPRs are the patch's number, its place in the group, and the control point. Its
    /// SGPRs are the group's offsets in the two rings.
    LaneMask start_wave(unsigned wave, FirstRegisters& registers) const override {
        if (wave == 0) {
            return batch->start_wave(wave, registers);
        }
        const unsigned points = batch->draw->pipeline.tessellation->output_points;
        const auto threads = static_cast<unsigned>(batch->primitives()) * points;
        for (unsigned lane = 0; lane < threads; ++lane) {
            registers.vgprs[0][lane] = static_cast<std::uint32_t>(batch->primitive_ids[lane / points]);
            registers.vgprs[1][lane] = lane / points;
            registers.vgprs[2][lane] = lane % points;
        }
        *registers.sgprs++ = *batch->output;
        *registers.sgprs++ = *factor_part;
        return first_lanes(threads);
    }

    std::shared_ptr<Batch> batch;
    RingPart factor_part;
    std::vector<TessellationFactors> factors; // empty until they have been read
    std::uint32_t next_patch = 0;
};

TessellationStage::TessellationStage(const Config& config, Statistics& statistics, WaveLauncher& launcher,
                                     L2Client& l2, BatchSource source)
    : most_groups_(config.groups), primitive_time_(statistics.clock().period() / config.primitives_per_clock),
      launcher_(launcher), l2_(l2), source_(std::move(source)),
      patches_(statistics, "patches", "", "Patches that hull shaders have shaded"),
      culled_(statistics, "culled_patches", "", "Those with an edge's factor that is not positive"),
      primitives_(statistics, "tessellated_primitives", "", "Triangles, lines and points made of the others"),
      busy_(statistics, "tessellator", Cause::Role::busy, "The tessellators make primitives"),
      ring_(statistics, "tessellation_ring", "Hull shaders wait for room in the tessellation ring",
            config.tessellation_ring),
      factor_ring_(statistics, "factor_ring", "Hull shaders wait for room in the factor ring",
                   config.factor_ring) {}

std::shared_ptr<Batch> TessellationStage::next(Time now) {
    for (;;) {
        while (groups_.size() < most_groups_ && launch_group(now)) {
        }
        if (std::shared_ptr<Batch> batch = packer_.take()) {
            batch->ready_at = occupy(batch->draw->who, batch->primitives(), now);
            return batch;
        }
        if (groups_.empty()) {
            return waiting_ && !waiting_->draw->pipeline.tessellation ? std::exchange(waiting_, nullptr)
                                                                      : nullptr;
        }
        Group& group = *groups_.front();
        if (group.factors.empty()) {
            return nullptr;
        }
        tessellate_patch(group, now);
        if (++group.next_patch == group.factors.size()) {
            packer_.close();
            group.batch->draw->finish_one(std::max(now, lane_.free_at()));
            groups_.pop_front();
        }
    }
}

bool TessellationStage::launch_group(Time now) {
    if ((!waiting_ && !(waiting_ = source_(now))) || !waiting_->draw->pipeline.tessellation) {
        return false;
    }
    const ActiveDraw& draw = *waiting_->draw;
    const std::size_t outputs = waiting_->primitives() * draw.pipeline.tessellation->patch_stride;
    const std::size_t factors = waiting_->primitives() * sizeof(TessellationFactors);
    if (!ring_.has_room(outputs, draw.who, now) || !factor_ring_.has_room(factors, draw.who, now)) {
        return false;
    }
    waiting_->output = ring_.take(outputs);
    patches_.add(draw.who, waiting_->primitives());
    Group& group = *groups_.emplace_back(
        std::make_shared<Group>(std::exchange(waiting_, nullptr), factor_ring_.take(factors)));
    launcher_.launch(WaveKind::vertex, draw, group, now, [this, &group, &draw, factors](Time ended) {
        l2_.read(draw.pipeline.tessellation->factor_ring + *group.factor_part, factors, draw.who, ended,
                 [&group](const L2Client::Data& data, Time /*time*/) {
                     group.factors.resize(group.batch->primitives());
                     std::memcpy(static_cast<void*>(group.factors.data()), data.data(), data.size());
                 });
    });
    return true;
}

/// A culled patch takes as long as one primitive.
void TessellationStage::tessellate_patch(Group& group, Time now) {
    const Batch& patches = *group.batch;
    const ActiveDraw& draw = *patches.draw;
    const TessellatorState& state = draw.pipeline.tessellation->state;
    const auto [points, indices] = tessellate(state, group.factors[group.next_patch]);
    const unsigned corners = corners_of(state);
    primitives_.add(draw.who, indices.size() / corners);
    if (indices.empty()) {
        culled_.add(draw.who);
        occupy(draw.who, 1, now);
    }
    for (std::size_t first = 0; first < indices.size(); first += corners) {
        Batch& batch = packer_.add_primitive(patches.primitive_ids[group.next_patch], [&] {
            return std::make_shared<DomainBatch>(patches, patches.output);
        });
        for (unsigned corner = 0; corner < corners; ++corner) {
            const auto [u, v] = points[indices[first + corner]];
            batch.add_corner({std::uint64_t{v} << 32 | u, group.next_patch}, true);
        }
    }
}

Time TessellationStage::occupy(const Attributes& who, std::size_t primitives, Time now) {
    const Time start = lane_.occupy(now, primitive_time_ * primitives);
    busy_.add(who, start, lane_.free_at());
    return lane_.free_at();
}

} // namespace durango::detail
