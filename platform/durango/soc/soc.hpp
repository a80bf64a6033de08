/// The Xbox One's SoC: it builds the blocks, binds them together, and offers the host's ports.
#pragma once

#include <durango/core/block.hpp>
#include <durango/core/measure.hpp>
#include <durango/gmc/mcd.hpp>
#include <durango/northbridge/io_bridge.hpp>
#include <durango/northbridge/junction.hpp>
#include <durango/soc/gpu.hpp>
#include <durango/soc/soc_config.hpp>
#include <durango/soc/wiring.hpp>
#include <durango/stimulus/channel_fanout.hpp>

namespace durango {

namespace detail {
class Crossbar;
class HostInterface;
class UntimedShaders;

/// What runs the shaders. The untimed runner is faster if no other initiator sends requests to the L2.
enum class ShaderRunner { compute_units, untimed, untimed_beside_l2_users };
} // namespace detail

class Soc : public Block<Soc> {
public:
    /// The kinds of port that a host can bind to. All take virtual addresses.
    enum class Entry {
        direct, ///< straight to every MCD channel
        hub,
        l2,  ///< straight to every slice of the GPU's L2
        io,  ///< through the MCT, as the Southbridge and SHAPE audio
        cpu, ///< the loads and stores of one core
    };

    struct PortKind {
        PortKind(Entry way, unsigned core = 0) : entry(way), unit(core) {}
        bool operator<(const PortKind& other) const {
            return std::pair{entry, unit} < std::pair{other.entry, other.unit};
        }

        Entry entry;
        unsigned unit; ///< which core
    };

    /// The name of `PortKind` in 0.1.0.
    using Door = PortKind;
    /// How many ports of each kind to provide.
    using Ports = std::map<PortKind, unsigned>;

    struct Options {
        Ports ports{{Entry::direct, 1}, {Entry::io, 1}, {Entry::cpu, 1}};
        unsigned gpu_queues = 1;
        bool outside_memory = false; ///< leaves out the DCTs; see `memory_port`
        Wiring* wiring = nullptr;    ///< to put checkers on the links inside; it must outlive the SoC
        detail::ShaderRunner shader_runner = detail::ShaderRunner::compute_units;
        /// Of the host, for untimed shaders. With more than one, an outside memory's `transport_dbg` may be
        /// called from any of them, though from only one at a time.
        unsigned threads = 1;
    };

    /// Throws `InputError` for a config that cannot be built. No page is mapped at first. Any port may stay
    /// unbound.
    Soc(const sc_core::sc_module_name& name, const SocConfig& config, Options options);
    explicit Soc(const sc_core::sc_module_name& name, const SocConfig& config = {})
        : Soc(name, config, Options{}) {}

    /// For a CPU model with caches of its own, on physical addresses. Its requests probe the other modules,
    /// unless their attributes say that they are not coherent. If it binds the second socket, it is probed in
    /// turn.
    TargetPort& outside_cpu() const { return mct_->from_cpu[config_.cpu.modules]; }
    ProbeInitiatorPort& outside_cpu_probes() const { return mct_->probes[config_.cpu.modules]; }
    /// With `outside_memory`, the socket for a channel's requests. Addresses are physical and not relative to
    /// the channel.
    InitiatorPort& memory_port(unsigned channel) const { return junctions_.at(channel)->output; }

    /// For software that drives the GPU through a ring of PM4 packets: see docs/registers.md. Addresses count
    /// from the first register. The interrupt is high while a cause is pending.
    TargetPort& registers() const;
    sc_core::sc_signal_in_if<bool>& interrupt() const;

    Gpu& gpu() const { return *gpu_; }
    Cpu& cpu() const { return *cpu_; }
    /// From 1 to 4.
    DmaEngine& dma_engine(unsigned number) const { return *dma_engines_.at(number - 1); }
    Display& display() const { return *display_; }
    TargetPort& port(PortKind kind, unsigned index = 0);

    /// Drops all work that has not started, stops the display, and waits until the SoC is idle. Then it
    /// writes back and empties the caches, invalidates the TLBs, resets the metrics and calls `on_done`. The
    /// contents of memory and the page table stay. The host's initiators must send nothing in the meantime.
    void reset(std::function<void()> on_done = {});

    PageTable& page_table() { return page_table_; }
    /// Adds the dirty bytes of every cache to a debug read within one line.
    void reconcile(Transaction& read) const;
    StatisticsList statistics() const;
    void observe(Observer* observer);
    /// Null if the compute units run the shaders.
    const detail::UntimedShaders* untimed_shaders() const { return untimed_shaders_.get(); }

private:
    friend class detail::BulkAccess;

    template <class Kind>
    using Blocks = detail::Blocks<Kind>;

    void build_memories(bool has_outside_memory);
    void build_northbridge();
    void build_gpu_side();
    void wire(Wiring& wiring);
    void attach_gpu(Wiring& wiring, unsigned queues, detail::ShaderRunner runner, unsigned threads);
    void attach_l2(Wiring& wiring);
    void attach_cpu(Wiring& wiring);
    void attach_render_backends(Wiring& wiring);
    void attach_dma_and_display(Wiring& wiring);
    void attach_host_interface(Wiring& wiring);
    void continue_reset();
    TargetPort& next_hub_port() { return hub_->from_clients[hub_ports_used_++]; }
    McdChannel& mcd_channel(unsigned channel) const;
    unsigned onion_of(unsigned channel) const;

    SocConfig config_;
    Ports ports_;
    PageTable page_table_;

    Blocks<Dct> dcts_;
    Blocks<Junction> junctions_;
    std::unique_ptr<Esram> esram_;
    std::unique_ptr<Mct> mct_;
    Blocks<GarlicChannel> garlic_;
    Blocks<OnionChannel> onion_;
    Blocks<IoBridge> io_bridges_;
    Blocks<Mcd> mcds_;
    std::unique_ptr<Hub> hub_;
    Blocks<ChannelFanout> fanouts_;
    std::unique_ptr<Gpu> gpu_;
    std::shared_ptr<detail::Crossbar> l2_crossbar_; // unless each slice has a channel of its own
    std::shared_ptr<detail::UntimedShaders> untimed_shaders_;
    std::unique_ptr<Cpu> cpu_;
    Blocks<ChannelFanout> l2_fanouts_;
    Blocks<DmaEngine> dma_engines_;
    Blocks<DmaPath> dma_paths_;
    std::unique_ptr<Display> display_;
    std::shared_ptr<detail::HostInterface> host_interface_;
    unsigned hub_ports_used_ = 0;
    unsigned gpu_queues_;
    std::vector<std::function<void()>> on_reset_;
    Alarm reset_alarm_{*this, [this] { continue_reset(); }};
};

} // namespace durango
