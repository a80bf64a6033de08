/// Packs the quads that have passed the early depth test into waves, whichever primitives they are from, and
/// launches them. Each shader engine fills one wave at a time, and has its own export buffer.
#pragma once

#include <durango/core/delay_line.hpp>
#include <durango/core/pool.hpp>
#include <durango/links/group_launch.hpp>
#include <durango/render/pixel_wave.hpp>

namespace durango::detail {

class PixelStage {
public:
    struct Handlers {
        std::function<void(Batch&, unsigned)>
            on_quads_started; ///< their attributes have been copied to the LDS
        std::function<void()> on_shaded;
    };

    PixelStage(sc_core::sc_object& owner, Statistics& statistics, unsigned engines, Bytes export_buffer,
               LaunchInitiatorPort& waves, Handlers handlers);

    /// Adds the fragment's live quads to waves, and counts them in its `unshaded`.
    void shade(unsigned engine, Fragment& fragment, Time time);
    /// Launches the engine's partly filled wave, if it has quads of this fragment.
    void launch_wave_of(unsigned engine, const Fragment& fragment);
    /// The render back end has finished with the fragment.
    void free_exports(unsigned engine, Fragment& fragment, Time now) {
        engines_[engine].exports.free(fragment, now);
    }

private:
    struct Engine {
        ExportBuffer exports;
        PixelWave* wave = nullptr; // the wave that is being filled
    };

    void launch(Engine& engine);
    void note_started_waves();

    LaunchInitiatorPort& port_;
    Handlers handlers_;
    Counter shaded_quads_;
    Cause export_buffer_full_;
    std::vector<Engine> engines_;
    Pool<PixelWave> waves_;
    TransactionPool launches_;
    Ring<PixelWave*> not_started_;
    std::uint64_t launched_ = 0;
    DelayLine<Transaction*> shaded_;
};

} // namespace durango::detail
