/// Runs geometry shaders. It has each batch shaded into the ESGS ring, and gathers the primitives of
/// consecutive batches into waves, which write the GSVS ring. From their messages it makes batches for the
/// copy shader, in the order of the threads. Batches of other draws pass in their turn.
#pragma once

#include <durango/geometry/batch_packer.hpp>
#include <durango/geometry/wave_launcher.hpp>

namespace durango::detail {

class GeometryStage {
public:
    struct Config {
        unsigned waves; ///< in flight, of the geometry shader and likewise of the stage before it
        Bytes esgs_ring;
        Bytes gsvs_ring;
    };

    GeometryStage(const Config& config, Statistics& statistics, WaveLauncher& launcher, BatchSource source);

    /// A `BatchSource`.
    std::shared_ptr<Batch> next(Time now);

private:
    class Wave;

    bool shade_inputs(Time now);
    bool has_inputs_for_wave() const;
    bool launch_wave(Time now);
    void assemble(const Wave& wave, unsigned stream);

    unsigned most_waves_;
    WaveLauncher& launcher_;
    BatchSource source_;

    std::shared_ptr<Batch> waiting_; // for the ring, or for its turn to pass
    std::deque<std::shared_ptr<Batch>> inputs_;
    std::size_t next_thread_ = 0; // of the first of those
    std::deque<std::shared_ptr<Wave>> waves_;
    BatchPacker packer_;

    Counter emitted_;
    RingSpace esgs_ring_;
    RingSpace gsvs_ring_;
};

} // namespace durango::detail
