#include <durango/geometry/geometry_stage.hpp>

#include <durango/geometry/primitive_assembler.hpp>
#include <durango/geometry/ring_wave_io.hpp>
#include <durango/links/geometry_message.hpp>

namespace durango::detail {
namespace {

/// A vertex's index is its offset in the wave's part of the GSVS ring.
class CopyBatch final : public Batch {
public:
    CopyBatch(const std::shared_ptr<ActiveDraw>& of, unsigned of_stream, RingPart ring)
        : Batch(of, of->pipeline.geometry->output_corners, WaveKind::copy) {
        stream = of_stream;
        input = std::move(ring);
    }

    /// Its second SGPR selects the copy shader of its stream.
    LaneMask start_wave(unsigned /*wave*/, FirstRegisters& registers) const override {
        for (unsigned lane = 0; lane < vertices.size(); ++lane) {
            registers.vgprs[0][lane] = *input + static_cast<std::uint32_t>(vertices[lane].index);
        }
        *registers.sgprs++ = 0;
        *registers.sgprs++ = stream + 1;
        return lanes();
    }
};

std::size_t geometry_threads_of(const Batch& batch) {
    return batch.primitives() * batch.draw->pipeline.geometry->instances;
}

bool is_stream_used(const Pipeline& pipeline, unsigned stream) {
    return (stream == 0 && pipeline.rasterises) ||
           std::any_of(pipeline.stream_out.begin(), pipeline.stream_out.end(),
                       [stream](const StreamOutBuffer& buffer) { return buffer.stream == stream; });
}

} // namespace

class GeometryStage::Wave final : public RingWaveIo {
public:
    struct Message {
        bool is_emit; // otherwise a cut
        std::uint8_t stream;
    };

    struct Thread {
        std::array<std::uint32_t, 6> vertices; // their offsets in the ESGS ring
        std::uint32_t primitive;
        std::uint32_t instance;
        std::vector<Message> messages;
    };

    void add_thread(const Batch& batch, std::size_t number) {
        const unsigned instances = draw->pipeline.geometry->instances;
        Thread& thread = threads.emplace_back();
        for (unsigned corner = 0; corner < batch.primitive_size; ++corner) {
            thread.vertices.at(corner) =
                *batch.output + batch.corners_of(number / instances)[corner] * word_size;
        }
        thread.primitive = static_cast<std::uint32_t>(batch.primitive_ids[number / instances]);
        thread.instance = static_cast<std::uint32_t>(number % instances);
    }

    LaneMask lanes() const override { return first_lanes(static_cast<unsigned>(threads.size())); }

    LaneMask start_wave(unsigned /*wave*/, FirstRegisters& registers) const override {
        for (unsigned lane = 0; lane < threads.size(); ++lane) {
            LaneWords* next = registers.vgprs;
            for (const std::uint32_t offset : threads[lane].vertices) {
                (*next++)[lane] = offset;
            }
            next[0][lane] = threads[lane].primitive;
            next[1][lane] = threads[lane].instance;
        }
        *registers.sgprs++ = *output;
        *registers.sgprs++ = 0;
        return lanes();
    }

    bool take_message(unsigned message, LaneMask senders) override {
        const unsigned kind = message & ~(3U << GeometryMessage::stream_shift);
        if (kind != GeometryMessage::emit && kind != GeometryMessage::cut) {
            return false;
        }
        const Message taken{kind == GeometryMessage::emit,
                            static_cast<std::uint8_t>(message >> GeometryMessage::stream_shift)};
        for_each_lane(senders & lanes(), [&](unsigned lane) {
            std::vector<Message>& messages = threads[lane].messages;
            // Repeated cuts are dropped, so that an endless loop of them takes no memory.
            if (taken.is_emit || (taken.stream == 0 && !messages.empty() && messages.back().is_emit)) {
                messages.push_back(taken);
            }
            emitted += taken.is_emit ? 1 : 0;
        });
        return true;
    }

    std::shared_ptr<ActiveDraw> draw;
    std::vector<Thread> threads;
    std::vector<RingPart> inputs;
    RingPart output;
    std::uint64_t emitted = 0;
    bool is_shaded = false;
};

GeometryStage::GeometryStage(const Config& config, Statistics& statistics, WaveLauncher& launcher,
                             BatchSource source)
    : most_waves_(config.waves), launcher_(launcher), source_(std::move(source)),
      emitted_(statistics, "emitted_vertices", "", "Vertices that geometry shaders emit"),
      esgs_ring_(statistics, "esgs_ring",
                 "The stage before a geometry shader waits for room in the ESGS ring", config.esgs_ring),
      gsvs_ring_(statistics, "gsvs_ring", "Geometry shaders wait for room in the GSVS ring",
                 config.gsvs_ring) {}

std::shared_ptr<Batch> GeometryStage::next(Time now) {
    for (;;) {
        while (shade_inputs(now) || launch_wave(now)) {
        }
        if (std::shared_ptr<Batch> batch = packer_.take()) {
            return batch;
        }
        if (waves_.empty() || !waves_.front()->is_shaded) {
            const bool passes =
                waves_.empty() && inputs_.empty() && waiting_ && !waiting_->draw->pipeline.geometry;
            return passes ? std::exchange(waiting_, nullptr) : nullptr;
        }
        const Wave& wave = *waves_.front();
        emitted_.add(wave.draw->who, wave.emitted);
        for (unsigned stream = 0; stream < GeometryMessage::streams; ++stream) {
            if (is_stream_used(wave.draw->pipeline, stream)) {
                assemble(wave, stream);
            }
        }
        wave.draw->finish_one(now);
        waves_.pop_front();
    }
}

bool GeometryStage::shade_inputs(Time now) {
    if (inputs_.size() == most_waves_ || (!waiting_ && !(waiting_ = source_(now)))) {
        return false;
    }
    const std::optional<GeometrySetup>& setup = waiting_->draw->pipeline.geometry;
    if (!setup || !esgs_ring_.has_room(setup->input_size, waiting_->draw->who, now)) {
        return false;
    }
    waiting_->output = esgs_ring_.take(setup->input_size);
    launcher_.shade(inputs_.emplace_back(std::exchange(waiting_, nullptr)), now);
    return true;
}

/// A wave waits for the batches that can fill it, but only for those that have been launched.
bool GeometryStage::has_inputs_for_wave() const {
    std::size_t threads = 0;
    for (const std::shared_ptr<Batch>& batch : inputs_) {
        if (threads >= next_thread_ + wave_size || batch->draw != inputs_.front()->draw) {
            break;
        }
        if (!batch->is_shaded) {
            return false;
        }
        threads += geometry_threads_of(*batch);
    }
    return threads > 0;
}

bool GeometryStage::launch_wave(Time now) {
    if (waves_.size() == most_waves_ || !has_inputs_for_wave()) {
        return false;
    }
    const std::shared_ptr<ActiveDraw> draw = inputs_.front()->draw;
    if (!gsvs_ring_.has_room(draw->pipeline.geometry->output_size, draw->who, now)) {
        return false;
    }
    Wave& wave = *waves_.emplace_back(std::make_shared<Wave>());
    wave.draw = draw;
    wave.output = gsvs_ring_.take(draw->pipeline.geometry->output_size);
    ++draw->unfinished;
    while (wave.threads.size() < wave_size && !inputs_.empty() && inputs_.front()->draw == draw) {
        const Batch& batch = *inputs_.front();
        wave.inputs.push_back(batch.output);
        while (wave.threads.size() < wave_size && next_thread_ < geometry_threads_of(batch)) {
            wave.add_thread(batch, next_thread_++);
        }
        if (next_thread_ == geometry_threads_of(batch)) {
            next_thread_ = 0;
            inputs_.pop_front();
            draw->finish_one(now);
        }
    }
    launcher_.launch(WaveKind::geometry, *draw, wave, now, [&wave](Time /*time*/) {
        wave.is_shaded = true;
        wave.inputs.clear();
    });
    return true;
}

/// In the ring, each emit of a thread has the next word for all lanes.
void GeometryStage::assemble(const Wave& wave, unsigned stream) {
    constexpr std::array topologies{Topology::point_list, Topology::line_strip, Topology::triangle_strip};
    const unsigned corners = wave.draw->pipeline.geometry->output_corners;
    PrimitiveAssembler assembler({topologies.at(corners - 1)});
    const auto make_batch = [&] { return std::make_shared<CopyBatch>(wave.draw, stream, wave.output); };
    for (unsigned lane = 0; lane < wave.threads.size(); ++lane) {
        assembler.restart();
        std::uint64_t vertices = 0;
        for (const Wave::Message message : wave.threads[lane].messages) {
            if (!message.is_emit) {
                assembler.restart();
                continue;
            }
            const std::uint64_t offset = (vertices++ * wave_size + lane) * word_size;
            if (message.stream == stream && assembler.add(offset)) {
                Batch& batch = packer_.add_primitive(wave.threads[lane].primitive, make_batch);
                for (unsigned corner = 0; corner < corners; ++corner) {
                    batch.add_corner({assembler.corners()[corner], 0}, true);
                }
            }
        }
    }
    packer_.close();
}

} // namespace durango::detail
