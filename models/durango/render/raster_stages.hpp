/// The inside of the `Rasteriser`.
#pragma once

#include <durango/render/pixel_wave.hpp>
#include <durango/render/rasteriser.hpp>

namespace durango::detail {

class RasterStages {
public:
    RasterStages(Rasteriser& block, const Rasteriser::Config& config, Statistics& statistics);

private:
    struct Engine {
        Lane scan;
        PixelWave* wave = nullptr; // the wave that is being filled
        unsigned tests_in_flight = 0;
    };

    void advance();
    void scan(Time now);
    bool next_primitive(Time now);
    void start_fragment(Fragment& fragment, Time now);
    void send(TileInitiatorPort& port, Fragment& fragment, Time time);
    void on_tested(Fragment& fragment, Time time);
    void shade(Fragment& fragment, Time time);
    void launch(Engine& engine);
    void on_shaded(PixelWave& wave);
    void output(unsigned backend, Time now);
    void write_color(Fragment& fragment, Time now);
    void retire(Fragment& fragment, Time now);
    Engine& engine_of(const Fragment& fragment) { return engines_[fragment.backend / 2]; }

    Rasteriser& block_;
    Rasteriser::Config config_;
    Clock clock_;
    std::vector<Engine> engines_;
    std::vector<Ring<Fragment*>> in_order_; // each back end's fragments, until they are shaded
    Pool<Fragment> fragments_;
    Pool<PixelWave> waves_;
    TransactionPool tile_messages_;
    TransactionPool launches_;
    std::shared_ptr<Batch> batch_;
    std::size_t next_primitive_ = 0;
    std::optional<Primitive> primitive_;
    std::shared_ptr<ActiveDraw> late_z_draw_; // tests depth late, so the next draw must wait for it
    unsigned quads_in_flight_ = 0;
    std::uint64_t launched_ = 0;
    Lane setup_;
    Lane mean_scan_; // the engines' mean load, for the statistics

    Counter primitives_;
    Counter pixels_;
    Counter quads_;
    Counter shaded_quads_;
    Formula quad_efficiency_;
    Formula fill_rate_;
    Cause setup_busy_;
    Cause scan_busy_;

    Alarm alarm_;
    DelayLine<Transaction*> tested_;
    DelayLine<Transaction*> shaded_;
    DelayLine<Transaction*> written_;
    VertexStage vertices_;
};

} // namespace durango::detail
