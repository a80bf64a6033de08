#include <durango/soc/gpu.hpp>

#include <durango/core/parameters.hpp>

namespace durango {
namespace {

using detail::add_block;
using detail::clocked;

constexpr unsigned slices_per_tca = 2;

} // namespace

Gpu::Gpu(const sc_core::sc_module_name& name, const GpuConfig& config, const Shape& shape,
         const PageTable& pages, Wiring& wiring)
    : Block(name), config_(validated(config)), shape_(shape), wiring_(wiring) {
    shape_.channels = shape.channels != 0 ? shape.channels : shape.slices;
    CommandProcessor::Config cp = clocked(config_.cp, shape.clock);
    cp.queues = shape.queues;
    cp.compute_units = config_.compute_units;
    cp.write_back_caches =
        shape.slices + clusters() +
        config_.render_backends; // instruction caches count here, so that a barrier skips them
    cp.read_caches = config_.compute_units + clusters();
    cp_ = std::make_unique<CommandProcessor>("cp", cp);

    build_l2(pages);
    build_shared_blocks();
    for (unsigned index = 0; index < config_.compute_units; ++index) {
        build_compute_unit(index);
    }
    build_graphics();
}

unsigned Gpu::clusters() const {
    return static_cast<unsigned>(divide_up(config_.compute_units, config_.cus_per_shader_cache));
}

void Gpu::build_l2(const PageTable& pages) {
    Tca::Config tca = clocked(config_.tca, shape_.clock);
    tca.clients = config_.compute_units + 2 * clusters() + 1; // and the rasteriser
    Tcc::Config tcc = clocked(config_.tcc, shape_.clock);
    tcc.slices = shape_.slices;
    tcc.inputs = shape_.plain_inputs;
    for (tcc.instance = 0; tcc.instance < shape_.slices; ++tcc.instance) {
        if (tcc.instance % slices_per_tca == 0) {
            tca.slices = std::min(slices_per_tca, shape_.slices - tcc.instance);
            add_block(tcas_, "tca", tca);
        }
        Tcc& slice = add_block(tccs_, "tcc", tcc, &pages);
        wiring_.bind(tcas_.back()->slices[tcc.instance % slices_per_tca].to_tcc, slice.from_tca);
        wiring_.bind(cp_->to_write_back_caches[tcc.instance], slice.control);
    }
}

void Gpu::build_shared_blocks() {
    Gds::Config gds = clocked(config_.gds, shape_.clock);
    gds.clients = config_.compute_units;
    gds.channels = shape_.channels;
    gds_ = std::make_unique<Gds>("gds", gds);

    for (unsigned cluster = 0; cluster < clusters(); ++cluster) {
        const auto add_cache = [&](detail::Blocks<ShaderCache> & caches, ShaderCache::Config cache) -> auto& {
            cache.instance = cluster;
            cache.slices = shape_.slices;
            cache.clients = config_.cus_per_shader_cache;
            connect_to_l2(add_block(caches, cache.name(), clocked(cache, shape_.clock)).to_slices);
            return caches.back()->control;
        };
        wiring_.bind(cp_->to_write_back_caches[shape_.slices + cluster],
                     add_cache(instruction_caches_, config_.instruction_cache));
        wiring_.bind(cp_->to_read_caches[read_caches_++], add_cache(scalar_caches_, config_.scalar_cache));
    }
}

void Gpu::build_compute_unit(unsigned index) {
    ShaderCache& instructions = *instruction_caches_[index / config_.cus_per_shader_cache];
    ShaderCache& scalars = *scalar_caches_[index / config_.cus_per_shader_cache];
    config_.cu.instance = config_.tcp.instance = index;
    config_.tcr.slices = shape_.slices;

    ComputeUnit& cu = add_block(cus_, "cu", clocked(config_.cu, shape_.clock), &instructions);
    cu.set_scalar_cache(scalars);
    Td& td = add_block(tds_, "td", clocked(config_.td, shape_.clock));
    Ta& ta = add_block(tas_, "ta", clocked(config_.ta, shape_.clock));
    Tcp& tcp = add_block(tcps_, "tcp", clocked(config_.tcp, shape_.clock));
    Tcr& tcr = add_block(tcrs_, "tcr", clocked(config_.tcr, shape_.clock));

    if (shape_.starts_groups) {
        wiring_.bind(cp_->to_cus[index], cu.from_cp);
    }
    wiring_.bind(cp_->to_read_caches[read_caches_++], tcp.control);
    wiring_.bind(cu.to_gds, gds_->from_cus[index]);
    wiring_.bind(cu.to_instruction_cache, instructions.from_cus[index % config_.cus_per_shader_cache]);
    wiring_.bind(cu.to_scalar_cache, scalars.from_cus[index % config_.cus_per_shader_cache]);
    wiring_.bind(cu.to_td, td.from_cu);
    wiring_.bind(td.to_ta, ta.from_td);
    wiring_.bind(ta.to_tcp, tcp.from_ta);
    wiring_.bind(tcp.to_tcr, tcr.from_tcp);
    connect_to_l2(tcr.to_slices);
}

void Gpu::build_graphics() {
    config_.raster.backends = config_.rb.backends = config_.render_backends;
    config_.raster.engines = config_.shader_engines;
    config_.rb.channels = shape_.channels;
    config_.rb.interleave = shape_.interleave;
    config_.raster.slices = shape_.slices;
    config_.raster.is_untimed = !shape_.starts_groups;
    rasteriser_ = std::make_unique<Rasteriser>("rasteriser", clocked(config_.raster, shape_.clock));
    connect_to_l2(rasteriser_->to_slices);
    wiring_.bind(cp_->to_rasteriser, rasteriser_->from_cp);
    wiring_.bind(rasteriser_->vertex_waves, cp_->vertex_waves);
    wiring_.bind(rasteriser_->pixel_waves, cp_->pixel_waves);
    for (unsigned index = 0; index < config_.render_backends; ++index) {
        config_.rb.instance = index;
        RenderBackend& rb = add_block(rbs_, "rb", clocked(config_.rb, shape_.clock));
        wiring_.bind(rasteriser_->to_depth[index], rb.depth_tiles);
        wiring_.bind(rasteriser_->to_color[index], rb.color_tiles);
        wiring_.bind(cp_->to_write_back_caches[shape_.slices + clusters() + index], rb.control);
    }
}

void Gpu::reconcile(Transaction& read) const {
    slice(Interleave(shape_.slices).channel_of(read.get_address())).reconcile(read);
    for (const auto& rb : rbs_) {
        rb->reconcile(read);
    }
}

void Gpu::list_pages(detail::PageSet& pages) const {
    for (const auto& tcc : tccs_) {
        tcc->list_pages(pages);
    }
    for (const auto& rb : rbs_) {
        rb->list_pages(pages);
    }
}

void Gpu::connect_to_l2(TextureInitiatorPorts& client) {
    for (unsigned slice = 0; slice < shape_.slices; ++slice) {
        wiring_.bind(client[slice],
                     tcas_[slice / slices_per_tca]->slices[slice % slices_per_tca].from_clients[l2_clients_]);
    }
    ++l2_clients_;
}

StatisticsList Gpu::statistics() const {
    StatisticsList all{&cp_->statistics()};
    for (const auto& cu : cus_) {
        const StatisticsList parts = cu->statistics();
        all.insert(all.end(), parts.begin(), parts.end());
    }
    all.push_back(&gds_->statistics());
    detail::append_statistics(all, instruction_caches_, scalar_caches_, tas_, tds_, tcps_, tcrs_);
    for (const auto& tca : tcas_) {
        for (const Tca::Slice& slice : tca->slices) {
            all.push_back(&slice.statistics());
        }
    }
    detail::append_statistics(all, tccs_);
    all.push_back(&rasteriser_->statistics());
    for (const auto& rb : rbs_) {
        const StatisticsList parts = rb->statistics();
        all.insert(all.end(), parts.begin(), parts.end());
    }
    return all;
}

void Gpu::observe(Observer* observer) {
    detail::observe_all(observer, instruction_caches_, scalar_caches_, tcps_, tccs_, rbs_);
    gds_->observe(observer);
}

} // namespace durango
