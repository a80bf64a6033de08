/// The inside of the `Rasteriser`. It takes each fragment from scan conversion through the early depth test
/// and the pixel shader to its render back end. The fragments of one back end keep their order throughout.
#pragma once

#include <durango/render/pixel_stage.hpp>
#include <durango/render/scan_stage.hpp>
#include <durango/render/test_order.hpp>
#include <durango/render/untimed_backends.hpp>

namespace durango::detail {

class RasterStages {
public:
    /// `config.engines` is not 0.
    RasterStages(Rasteriser& block, const Rasteriser::Config& config, Statistics& statistics);

    void use(UntimedBackends backends);

private:
    struct Backend {
        Ring<Fragment*> testing; // from the oldest that awaits its early test
        Ring<Fragment*> shading;
        unsigned late_tests = 0; // fragments that have left `shading` for the DB
    };

    void advance();
    void scan(Time now);
    void start_fragment(Fragment& fragment);
    void send(TileInitiatorPort& port, Fragment& fragment, Time time);
    void test_depth(Fragment& fragment, Time time);
    void on_tested(Fragment& fragment, Time time);
    void shade_tested(unsigned backend, Time time);
    void output(unsigned backend, Time now);
    void write_color(Fragment& fragment, Time now);
    void retire(Fragment& fragment, Time now);

    Rasteriser& block_;
    Rasteriser::Config config_;
    std::vector<Backend> backends_;
    std::vector<unsigned> early_tests_; // in flight, for each engine
    TestOrder order_;
    std::optional<UntimedBackends> untimed_;
    Time scans_from_; // untimed, a batch takes one clock, so that other blocks get their turn
    Pool<Fragment> fragments_;
    TransactionPool tile_messages_;
    unsigned quads_in_flight_ = 0;
    Cause too_many_quads_;
    StallTimer stall_;

    Alarm alarm_;
    DelayLine<Transaction*> tested_;
    DelayLine<Transaction*> written_;
    VertexStage vertices_;
    ScanStage scan_;
    PixelStage pixels_;
};

} // namespace durango::detail
