#include <durango/soc/soc.hpp>

#include <durango/functional/untimed_shaders.hpp>
#include <durango/host/host_interface.hpp>
#include <durango/memory/crossbar.hpp>
#include <durango/render/untimed_backends.hpp>
#include <durango/soc/bulk_access.hpp>
#include <durango/soc/host_memory.hpp>

namespace durango {
namespace {

constexpr unsigned channels_per_mcd = 2;
/// The command processor, the index fetch, the two DMA paths, the display and the PM4 ring.
constexpr unsigned fixed_hub_clients = 6;

using detail::add_block;
using detail::clocked;

/// The most render back ends that own one memory channel.
unsigned most_owners(const SocConfig& config) {
    RenderBackend::Config rb;
    rb.backends = config.gpu.render_backends;
    rb.channels = config.dram_channels;
    rb.interleave = config.dram_interleave;
    std::vector<unsigned> owners(rb.channels);
    for (rb.instance = 0; rb.instance < rb.backends; ++rb.instance) {
        for (unsigned channel = 0; channel < rb.channels; ++channel) {
            owners[channel] += rb.owns(channel) ? 1U : 0U;
        }
    }
    return *std::max_element(owners.begin(), owners.end());
}

/// Page tables lie in the last MiB of each channel. A line's number is wrapped to that, which is harmless,
/// since what a walk reads is not used.
auto page_table_addresses(const SocConfig& config, unsigned first_channel) {
    const std::uint64_t capacity = config.dct.geometry.capacity().value;
    return [first_channel, capacity, size = std::min(capacity, mebibytes(1).value),
            stripe = config.dram_interleave.value,
            channels = config.dram_channels](unsigned channel, std::uint64_t line) {
        const std::uint64_t local = capacity - size + line * line_size % size;
        return (local / stripe * channels + first_channel + channel) * stripe + local % stripe;
    };
}

detail::UntimedBackends untimed_backends(Gpu& gpu, const GpuConfig& config, detail::UntimedMemory& memory) {
    const auto stripe_of = [&memory](std::uint64_t address) {
        const detail::Stripe stripe = memory.stripe_of(address);
        return stripe.is_writable ? stripe.bytes : nullptr;
    };
    const auto transfer = [&memory](bool writes, std::uint64_t line, LineData& data) {
        memory.transfer(writes, line, data.data(), line_size);
    };
    detail::UntimedBackends untimed{{}, detail::DirectLines({stripe_of, transfer})};
    for (unsigned index = 0; index < config.render_backends; ++index) {
        untimed.backends.push_back(&gpu.render_backend(index));
    }
    return untimed;
}

} // namespace

Soc::Soc(const sc_core::sc_module_name& name, const SocConfig& config, Options options) try
    : Block(name), config_(validated(config)), ports_(std::move(options.ports)),
      gpu_queues_(options.gpu_queues) {
    detail::check_host_memory(config_);
    Wiring unchecked;
    Wiring& wiring = options.wiring != nullptr ? *options.wiring : unchecked;
    config_.onion_channels = std::min(config_.onion_channels, config_.dram_channels);
    build_memories(options.outside_memory);
    build_northbridge();
    build_gpu_side();
    wire(wiring);
    attach_gpu(wiring, options.gpu_queues, options.shader_runner, options.threads);
    attach_cpu(wiring);
    attach_render_backends(wiring);
    attach_dma_and_display(wiring);
    attach_host_interface(wiring);
} catch (const std::bad_alloc&) {
    throw InputError(
        "the machine does not fit in the host memory that is left; expected smaller caches or fewer units");
}

void Soc::build_memories(bool has_outside_memory) {
    Dct::Config dct = config_.dct.at_data_rate();
    dct.inputs = 2; // GARLIC and the MCT
    dct.channels = config_.dram_channels;
    dct.interleave = config_.dram_interleave;
    for (dct.channel = 0; dct.channel < dct.channels; ++dct.channel) {
        if (has_outside_memory) {
            add_block(junctions_, "junction", dct.clock, dct.inputs);
        } else {
            add_block(dcts_, "dct", dct);
        }
    }
    Esram::Config esram = clocked(config_.esram, config_.resolved().esram_clock);
    esram.inputs = config_.dram_channels;
    esram_ = std::make_unique<Esram>("esram", esram);
}

void Soc::build_northbridge() {
    Mct::Config mct = config_.mct;
    mct.inputs = config_.onion_channels + ports_[Entry::io];
    mct.channels = config_.dram_channels;
    mct.interleave = config_.dram_interleave;
    mct.cpu_modules = config_.cpu.modules + 1;
    mct_ = std::make_unique<Mct>("mct", mct);
    Attributes coherent;
    coherent.coherent = true;
    outside_cpu().set_default_attributes(coherent);

    GarlicChannel::Config garlic = clocked(config_.garlic, config_.gpu_clock);
    garlic.memory_peak = config_.dct.peak();
    std::vector<unsigned> onion_inputs(config_.onion_channels);
    for (unsigned channel = 0; channel < config_.dram_channels; ++channel) {
        add_block(garlic_, "garlic", garlic);
        ++onion_inputs[onion_of(channel)];
    }
    OnionChannel::Config onion = clocked(config_.onion, config_.gpu_clock);
    for (const unsigned inputs : onion_inputs) {
        onion.inputs = inputs;
        add_block(onion_, "onion", onion);
    }
    while (io_bridges_.size() < ports_[Entry::io]) {
        add_block(io_bridges_, "io", page_table_);
    }
}

void Soc::build_gpu_side() {
    Mcd::Config mcd = clocked(config_.mcd, config_.gpu_clock);
    const unsigned backends = config_.gpu.render_backends;
    // The hub, the L2, the direct ports, and the render back ends that own the channel.
    mcd.clients = 2 + ports_[Entry::direct] + most_owners(config_);
    for (unsigned first = 0; first < config_.dram_channels; first += channels_per_mcd) {
        mcd.channels = std::min(channels_per_mcd, config_.dram_channels - first);
        if (!dcts_.empty()) { // nothing says that a host's memory has room for page tables
            mcd.table_address = page_table_addresses(config_, first);
        }
        add_block(mcds_, "mcd", mcd, page_table_);
    }
    Hub::Config hub = clocked(config_.hub, config_.gpu_clock);
    hub_ports_used_ = ports_[Entry::hub];
    hub.clients = hub_ports_used_ + fixed_hub_clients + backends;
    hub.channels = config_.dram_channels;
    hub.interleave = config_.dram_interleave;
    hub_ = std::make_unique<Hub>("hub", hub);
    while (fanouts_.size() < ports_[Entry::direct]) {
        add_block(fanouts_, "fanout", config_.gpu_clock, config_.dram_channels, config_.dram_interleave);
    }
}

void Soc::wire(Wiring& wiring) {
    std::vector<unsigned> onion_inputs_used(onion_.size());
    for (unsigned channel = 0; channel < config_.dram_channels; ++channel) {
        McdChannel& mcd = mcd_channel(channel);
        wiring.bind(hub_->to_channels[channel], mcd.from_clients[0]);
        for (std::size_t index = 0; index < fanouts_.size(); ++index) {
            wiring.bind(fanouts_[index]->to_channels[channel], mcd.from_clients[2 + index]);
        }
        const unsigned onion = onion_of(channel);
        wiring.bind(mcd.to_esram, esram_->inputs[channel]);
        wiring.bind(mcd.to_garlic, garlic_[channel]->from_mcd);
        wiring.bind(mcd.to_onion, onion_[onion]->from_mcd[onion_inputs_used[onion]++]);
        TargetPorts& memory = dcts_.empty() ? junctions_[channel]->inputs : dcts_[channel]->inputs;
        wiring.bind(garlic_[channel]->to_dct, memory[0]);
        wiring.bind(mct_->to_dct[channel], memory[1]);
        if (!dcts_.empty()) {
            wiring.watch(*dcts_[channel], config_.dct);
        }
    }
    std::size_t mct_input = 0;
    for (const auto& onion : onion_) {
        wiring.bind(onion->to_mct, mct_->inputs[mct_input++]);
    }
    for (const auto& bridge : io_bridges_) {
        wiring.bind(bridge->to_mct, mct_->inputs[mct_input++]);
    }
}

void Soc::attach_gpu(Wiring& wiring, unsigned queues, detail::ShaderRunner runner, unsigned threads) {
    const bool is_timed = runner == detail::ShaderRunner::compute_units;
    const Gpu::Shape shape{config_.gpu_clock,
                           config_.tcc_slices(),
                           queues,
                           ports_[Entry::l2] + (is_timed ? 0 : 1),
                           is_timed,
                           config_.dram_channels,
                           config_.dram_interleave};
    gpu_ = std::make_unique<Gpu>("gpu", config_.gpu, shape, page_table_, wiring);
    wiring.bind(gpu_->command_processor().to_memory, next_hub_port());
    wiring.bind(gpu_->rasteriser().to_memory, next_hub_port());
    while (l2_fanouts_.size() < shape.plain_inputs) {
        add_block(l2_fanouts_, "l2_fanout", shape.clock, shape.slices);
    }
    attach_l2(wiring);
    for (unsigned channel = 0; channel < shape.channels; ++channel) {
        wiring.bind(mcd_channel(channel).to_gds, gpu_->gds().from_mcds[channel]);
    }
    if (is_timed) {
        return;
    }
    const detail::UntimedShaders::Config untimed{clocked(config_.gpu.cu, shape.clock),
                                                 config_.gpu.compute_units, gpu_->gds().bytes(),
                                                 runner == detail::ShaderRunner::untimed, threads};
    untimed_shaders_ = std::make_shared<detail::UntimedShaders>("untimed_shaders", untimed, page_table_);
    untimed_shaders_->memory.to_l2.bind(l2_fanouts_.back()->input);
    untimed_shaders_->memory.to_dram = detail::BulkAccess::route_to_dram(*this);
    for (unsigned index = 0; index < untimed.compute_units; ++index) {
        wiring.bind(gpu_->command_processor().to_cus[index], untimed_shaders_->from_cp[index]);
    }
    detail::use_untimed_backends(gpu_->rasteriser(),
                                 untimed_backends(*gpu_, config_.gpu, untimed_shaders_->memory));
}

void Soc::attach_l2(Wiring& wiring) {
    const unsigned slices = config_.tcc_slices();
    if (slices != config_.dram_channels || config_.dram_interleave.value != stripe_size) {
        l2_crossbar_ =
            std::make_shared<detail::Crossbar>("l2_crossbar", config_.gpu_clock, slices,
                                               Interleave(config_.dram_channels, config_.dram_interleave));
        for (unsigned channel = 0; channel < config_.dram_channels; ++channel) {
            wiring.bind(l2_crossbar_->to_channels[channel], mcd_channel(channel).from_clients[1]);
        }
    }
    for (unsigned slice = 0; slice < slices; ++slice) {
        wiring.bind(gpu_->slice(slice).to_memory,
                    l2_crossbar_ ? l2_crossbar_->inputs[slice] : mcd_channel(slice).from_clients[1]);
        for (std::size_t index = 0; index < l2_fanouts_.size(); ++index) {
            wiring.bind(l2_fanouts_[index]->to_channels[slice], gpu_->slice(slice).inputs[index]);
        }
    }
}

void Soc::attach_cpu(Wiring& wiring) {
    std::vector<unsigned> inputs(config_.cpu.cores());
    for (unsigned core = 0; core < inputs.size(); ++core) {
        inputs[core] = ports_[{Entry::cpu, core}];
    }
    cpu_ = std::make_unique<Cpu>("cpu", config_.cpu, inputs, page_table_, *mct_, wiring);
}

void Soc::attach_render_backends(Wiring& wiring) {
    std::vector<unsigned> next_client(config_.dram_channels, 2 + ports_[Entry::direct]);
    for (unsigned index = 0; index < config_.gpu.render_backends; ++index) {
        RenderBackend& rb = gpu_->render_backend(index);
        wiring.bind(rb.to_hub, next_hub_port());
        for (unsigned channel = 0; channel < config_.dram_channels; ++channel) {
            if (rb.owns(channel)) {
                wiring.bind(rb.to_channels[channel],
                            mcd_channel(channel).from_clients[next_client[channel]++]);
            }
        }
    }
}

void Soc::attach_dma_and_display(Wiring& wiring) {
    DmaPath& reads = add_block(dma_paths_, "dma_path", clocked(config_.dma_path, config_.gpu_clock));
    DmaPath& writes = add_block(dma_paths_, "dma_path", clocked(config_.dma_path, config_.gpu_clock));
    wiring.bind(reads.to_hub, next_hub_port());
    wiring.bind(writes.to_hub, next_hub_port());
    DmaEngine::Config dma = clocked(config_.dma, config_.gpu_clock);
    for (dma.number = 1; dma.number <= DmaEngine::count; ++dma.number) {
        DmaEngine& engine = add_block(dma_engines_, "dma", dma);
        wiring.bind(engine.reads, reads.inputs[dma.number - 1]);
        wiring.bind(engine.writes, writes.inputs[dma.number - 1]);
    }
    display_ = std::make_unique<Display>("display", clocked(config_.display, config_.gpu_clock));
    wiring.bind(display_->to_memory, next_hub_port());
}

void Soc::attach_host_interface(Wiring& wiring) {
    const GpuConfig& gpu = config_.gpu;
    const detail::Pm4Processor::Config ring{
        clocked(gpu.cp, config_.gpu_clock),
        {gpu.cu, gpu.compute_units, gpu.render_backends, config_.driver.instruction_limit}};
    host_interface_ = std::make_shared<detail::HostInterface>("host_interface", ring,
                                                              gpu_->command_processor(), page_table_);
    wiring.bind(host_interface_->to_memory, next_hub_port());
}

TargetPort& Soc::registers() const {
    return host_interface_->registers;
}

sc_core::sc_signal_in_if<bool>& Soc::interrupt() const {
    return host_interface_->interrupt;
}

McdChannel& Soc::mcd_channel(unsigned channel) const {
    return mcds_[channel / channels_per_mcd]->channels[channel % channels_per_mcd];
}

unsigned Soc::onion_of(unsigned channel) const {
    return channel * config_.onion_channels / config_.dram_channels;
}

TargetPort& Soc::port(PortKind kind, unsigned index) {
    const Entry entry = kind.entry;
    if (entry == Entry::cpu) {
        return cpu_->core(kind.unit).inputs.at(index);
    }
    if (entry == Entry::hub) {
        return hub_->from_clients.at(index);
    }
    if (entry == Entry::io) {
        return io_bridges_.at(index)->from_device;
    }
    return (entry == Entry::l2 ? l2_fanouts_ : fanouts_).at(index)->input;
}

void Soc::reconcile(Transaction& read) const {
    const VirtualAddress address{read.get_address()};
    if (const Page page = page_table_.page_of(address); page.location == Location::dram) {
        read.set_address(page.translate(address).value);
        cpu_->reconcile(read);
        read.set_address(address.value);
    }
    gpu_->reconcile(read);
}

StatisticsList Soc::statistics() const {
    StatisticsList all;
    detail::append_statistics(all, dcts_, junctions_, garlic_, onion_);
    all.push_back(&mct_->statistics());
    for (const Statistics* channel : esram_->statistics()) {
        all.push_back(channel);
    }
    all.push_back(&hub_->statistics());
    for (unsigned channel = 0; channel < config_.dram_channels; ++channel) {
        all.push_back(&mcd_channel(channel).statistics());
    }
    for (const StatisticsList& part : {gpu_->statistics(), cpu_->statistics()}) {
        all.insert(all.end(), part.begin(), part.end());
    }
    detail::append_statistics(all, dma_engines_, dma_paths_);
    all.push_back(&display_->statistics());
    return all;
}

void Soc::observe(Observer* observer) {
    detail::observe_all(observer, dcts_);
    gpu_->observe(observer);
    esram_->observe(observer);
    mct_->observe(observer);
    cpu_->observe(observer);
    for (unsigned channel = 0; channel < config_.dram_channels; ++channel) {
        mcd_channel(channel).observe(observer);
    }
}

} // namespace durango
