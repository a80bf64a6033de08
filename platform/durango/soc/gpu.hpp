#pragma once

#include <durango/core/block.hpp>
#include <durango/shader/compute_unit.hpp>
#include <durango/soc/blocks.hpp>
#include <durango/soc/gpu_config.hpp>
#include <durango/soc/wiring.hpp>

namespace durango {

/// The GPU from its command processor down to the L2 and the render back ends, assembled. This file only
/// wires blocks together.
class Gpu : public Block<Gpu> {
public:
    struct Shape {
        Frequency clock = xbox_one_gpu_clock;
        unsigned slices = 4;
        unsigned queues = 1;
        unsigned plain_inputs = 0;     ///< of each slice
        bool starts_groups = true;     ///< if false, the caller binds the command processor's `to_cus`
        unsigned channels = 0;         ///< of memory; 0 is as many as there are slices
        Bytes interleave{stripe_size}; ///< of those
    };

    Gpu(const sc_core::sc_module_name& name, const GpuConfig& config, const Shape& shape,
        const PageTable& pages, Wiring& wiring);

    CommandProcessor& command_processor() const { return *cp_; }
    ComputeUnit& compute_unit(unsigned index) const { return *cus_.at(index); }
    Tcc& slice(unsigned index) const { return *tccs_.at(index); }
    Gds& gds() const { return *gds_; }
    Rasteriser& rasteriser() const { return *rasteriser_; }
    RenderBackend& render_backend(unsigned index) const { return *rbs_.at(index); }
    /// Adds the dirty bytes of its caches to a debug read within one line.
    void reconcile(Transaction& read) const;
    void list_pages(detail::PageSet& pages) const;
    StatisticsList statistics() const;
    void observe(Observer* observer);

private:
    void build_l2(const PageTable& pages);
    void build_shared_blocks();
    void build_compute_unit(unsigned index);
    void build_graphics();
    void connect_to_l2(TextureInitiatorPorts& client);
    unsigned clusters() const;

    GpuConfig config_;
    Shape shape_;
    Wiring& wiring_;
    unsigned l2_clients_ = 0;
    unsigned read_caches_ = 0;

    std::unique_ptr<CommandProcessor> cp_;
    std::unique_ptr<Gds> gds_;
    detail::Blocks<ShaderCache> instruction_caches_;
    detail::Blocks<ShaderCache> scalar_caches_;
    detail::Blocks<ComputeUnit> cus_;
    detail::Blocks<Td> tds_;
    detail::Blocks<Ta> tas_;
    detail::Blocks<Tcp> tcps_;
    detail::Blocks<Tcr> tcrs_;
    detail::Blocks<Tca> tcas_;
    detail::Blocks<Tcc> tccs_;
    std::unique_ptr<Rasteriser> rasteriser_;
    detail::Blocks<RenderBackend> rbs_;
};

} // namespace durango
