#include <durango/soc/soc.hpp>

namespace durango {
namespace {

constexpr unsigned channels_per_mcd = 2;

/// Appends a block whose name ends in its index.
template <class Block, class... Arguments>
void add(std::vector<std::unique_ptr<Block>>& blocks, const std::string& name, Arguments&&... arguments) {
    blocks.push_back(std::make_unique<Block>((name + std::to_string(blocks.size())).c_str(),
                                             std::forward<Arguments>(arguments)...));
}

template <class Config>
Config clocked(Config config, Frequency clock) {
    config.clock = clock;
    return config;
}

} // namespace

Soc::Soc(const sc_core::sc_module_name& name, const SocConfig& config, Ports ports, Wiring& wiring)
    : sc_module(name), config_(checked(config)), ports_(std::move(ports)) {
    config_.onion_channels = std::min(config_.onion_channels, config_.dram_channels);
    build_memories();
    build_northbridge();
    build_gpu_side();
    wire(wiring);
}

void Soc::build_memories() {
    Dct::Config dct = config_.dct;
    dct.inputs = 2; // GARLIC and the MCT
    dct.channels = config_.dram_channels;
    for (dct.channel = 0; dct.channel < dct.channels; ++dct.channel) {
        add(dcts_, "dct", dct);
    }
    Esram::Config esram = clocked(config_.esram, config_.gpu_clock);
    esram.inputs = config_.dram_channels;
    esram_ = std::make_unique<Esram>("esram", esram);
}

void Soc::build_northbridge() {
    Mct::Config mct = config_.mct;
    mct.inputs = config_.onion_channels + ports_[Entry::io];
    mct.channels = config_.dram_channels;
    mct_ = std::make_unique<Mct>("mct", mct);

    GarlicChannel::Config garlic = clocked(config_.garlic, config_.gpu_clock);
    garlic.memory_peak = config_.dct.peak();
    std::vector<unsigned> onion_inputs(config_.onion_channels);
    for (unsigned channel = 0; channel < config_.dram_channels; ++channel) {
        add(garlic_, "garlic", garlic);
        ++onion_inputs[onion_of(channel)];
    }
    OnionChannel::Config onion = clocked(config_.onion, config_.gpu_clock);
    for (const unsigned inputs : onion_inputs) {
        onion.inputs = inputs;
        add(onion_, "onion", onion);
    }
    while (io_bridges_.size() < ports_[Entry::io]) {
        add(io_bridges_, "io", page_table_);
    }
}

void Soc::build_gpu_side() {
    Mcd::Config mcd = clocked(config_.mcd, config_.gpu_clock);
    mcd.clients = 1 + ports_[Entry::direct]; // the hub comes first
    for (unsigned first = 0; first < config_.dram_channels; first += channels_per_mcd) {
        mcd.channels = std::min(channels_per_mcd, config_.dram_channels - first);
        add(mcds_, "mcd", mcd, page_table_);
    }
    Hub::Config hub = clocked(config_.hub, config_.gpu_clock);
    hub.clients = ports_[Entry::hub];
    hub.channels = config_.dram_channels;
    hub_ = std::make_unique<Hub>("hub", hub);
    while (fanouts_.size() < ports_[Entry::direct]) {
        add(fanouts_, "fanout", config_.gpu_clock, config_.dram_channels);
    }
}

void Soc::wire(Wiring& wiring) {
    std::vector<unsigned> onion_inputs_used(onion_.size());
    for (unsigned channel = 0; channel < config_.dram_channels; ++channel) {
        McdChannel& mcd = mcd_channel(channel);
        wiring.bind(hub_->to_channels[channel], mcd.from_clients[0]);
        for (std::size_t index = 0; index < fanouts_.size(); ++index) {
            wiring.bind(fanouts_[index]->to_channels[channel], mcd.from_clients[1 + index]);
        }
        const unsigned onion = onion_of(channel);
        wiring.bind(mcd.to_esram, esram_->inputs[channel]);
        wiring.bind(mcd.to_garlic, garlic_[channel]->from_mcd);
        wiring.bind(mcd.to_onion, onion_[onion]->from_mcd[onion_inputs_used[onion]++]);
        wiring.bind(garlic_[channel]->to_dct, dcts_[channel]->inputs[0]);
        wiring.bind(mct_->to_dct[channel], dcts_[channel]->inputs[1]);
        wiring.watch(*dcts_[channel], config_.dct);
    }
    std::size_t mct_input = 0;
    for (const auto& onion : onion_) {
        wiring.bind(onion->to_mct, mct_->inputs[mct_input++]);
    }
    for (const auto& bridge : io_bridges_) {
        wiring.bind(bridge->to_mct, mct_->inputs[mct_input++]);
    }
}

McdChannel& Soc::mcd_channel(unsigned channel) const {
    return mcds_[channel / channels_per_mcd]->channels[channel % channels_per_mcd];
}

unsigned Soc::onion_of(unsigned channel) const {
    return channel * config_.onion_channels / config_.dram_channels;
}

TargetPort& Soc::port(Entry entry, unsigned index) {
    if (entry == Entry::hub) {
        return hub_->from_clients.at(index);
    }
    return entry == Entry::direct ? fanouts_.at(index)->input : io_bridges_.at(index)->from_device;
}

StatisticsList Soc::statistics() const {
    StatisticsList all;
    const auto append = [&](const auto& blocks) {
        for (const auto& block : blocks) {
            all.push_back(&block->statistics());
        }
    };
    append(dcts_);
    append(garlic_);
    append(onion_);
    all.push_back(&mct_->statistics());
    for (const Statistics* channel : esram_->statistics()) {
        all.push_back(channel);
    }
    all.push_back(&hub_->statistics());
    for (unsigned channel = 0; channel < config_.dram_channels; ++channel) {
        all.push_back(&mcd_channel(channel).statistics());
    }
    return all;
}

void Soc::observe(Observer* observer) {
    for (const auto& dct : dcts_) {
        dct->observe(observer);
    }
    esram_->observe(observer);
}

} // namespace durango
