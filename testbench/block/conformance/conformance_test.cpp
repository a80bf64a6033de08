/// Every block that takes reads and writes, between random initiators and stalling memories. The sockets that
/// carry waves, lanes, draws, pixels and probes get their random stalls in `Regress`, from `--perturb`.

#include "block/conformance/rig.hpp"

#include <durango/soc/soc.hpp>
#include <durango/stimulus/channel_fanout.hpp>

namespace durango::test {
namespace {

/// Lets plain reads and writes into a link of the texture protocol, or out of one.
template <class From, class To>
struct ProtocolCast : sc_core::sc_module, tlm::tlm_fw_transport_if<From>, tlm::tlm_bw_transport_if<To> {
    explicit ProtocolCast(const sc_core::sc_module_name& name) : sc_module(name) {
        in.bind(*this);
        out.bind(*this);
    }
    tlm::tlm_sync_enum nb_transport_fw(tlm::tlm_generic_payload& payload, tlm::tlm_phase& phase,
                                       sc_core::sc_time& delay) override {
        return out->nb_transport_fw(payload, phase, delay);
    }
    tlm::tlm_sync_enum nb_transport_bw(tlm::tlm_generic_payload& payload, tlm::tlm_phase& phase,
                                       sc_core::sc_time& delay) override {
        return in->nb_transport_bw(payload, phase, delay);
    }
    void b_transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) override {
        out->b_transport(payload, delay);
    }
    unsigned transport_dbg(tlm::tlm_generic_payload& payload) override { return out->transport_dbg(payload); }
    bool get_direct_mem_ptr(tlm::tlm_generic_payload& /*payload*/, tlm::tlm_dmi& /*dmi*/) override {
        return false;
    }
    void invalidate_direct_mem_ptr(sc_dt::uint64 /*first*/, sc_dt::uint64 /*last*/) override {}

    tlm::tlm_target_socket<32, From> in{"in"};
    tlm::tlm_initiator_socket<32, To> out{"out"};
};

void drive_texture(Rig& rig, TextureTargetPort& input) {
    auto& cast = rig.add<ProtocolCast<tlm::tlm_base_protocol_types, TextureProtocol>>();
    cast.out.bind(input);
    rig.drive(cast.in);
}

void serve_texture(Rig& rig, TextureInitiatorPort& output) {
    auto& cast = rig.add<ProtocolCast<TextureProtocol, tlm::tlm_base_protocol_types>>();
    output.bind(cast.in);
    rig.serve(cast.out);
}

template <class Kind>
typename Kind::Config with_two_inputs(typename Kind::Config config = {}) {
    config.inputs = 2;
    return config;
}

/// Maps a page of each kind, and aims the initiators at them.
void map_pages(Rig& rig, PageTable& pages, const std::vector<Page>& kinds) {
    rig.constraints.ranges.clear();
    for (Page page : kinds) {
        const std::uint64_t address = (rig.constraints.ranges.size() + 1) * page_size;
        page.base = PhysicalAddress{address * 3};
        pages.map(VirtualAddress{address}, page);
        rig.constraints.ranges.push_back({address, address + 2048});
    }
}

const Page plain_page{Location::dram, {}, {}};
const Page coherent_page{Location::dram, flags_of(MemoryAccess::cached_coherent), {}};
const Page esram_page{Location::esram, {}, {}};
const CacheGeometry tiny_cache{kibibytes(1), 2};

using Build = std::function<void(Rig&, PageTable&)>;

/// A block whose inputs and outputs are one member each.
template <class Kind, class Inputs, class Outputs, class... Arguments>
Build between(Inputs Kind::*inputs, Outputs Kind::*outputs, Arguments... arguments) {
    return [=](Rig& rig, PageTable& /*pages*/) {
        Kind& block = rig.add<Kind>(arguments...);
        rig.drive(block.*inputs);
        rig.serve(block.*outputs);
    };
}

const std::map<std::string, Build> blocks{
    {"Dct", [](Rig& rig, PageTable&) { rig.drive(rig.add<Dct>(with_two_inputs<Dct>()).inputs); }},
    {"Esram", [](Rig& rig, PageTable&) { rig.drive(rig.add<Esram>(with_two_inputs<Esram>()).inputs); }},
    {"Garlic", between(&GarlicChannel::from_mcd, &GarlicChannel::to_dct, GarlicChannel::Config{})},
    {"Onion", between(&OnionChannel::from_mcd, &OnionChannel::to_mct, with_two_inputs<OnionChannel>())},
    {"Hub", between(&Hub::from_clients, &Hub::to_channels, Hub::Config{})},
    {"Junction", between(&Junction::inputs, &Junction::output, xbox_one_gpu_clock, 2U)},
    {"Fanout", between(&ChannelFanout::input, &ChannelFanout::to_channels, xbox_one_gpu_clock, 3U)},
    {"DmaPath", between(&DmaPath::inputs, &DmaPath::to_hub, DmaPath::Config{})},
    {"CpuLink", between(&CpuLink::inputs, &CpuLink::to_mct, with_two_inputs<CpuLink>())},
    {"CpuL2",
     between(&CpuL2::inputs, &CpuL2::to_memory, with_two_inputs<CpuL2>({xbox_one_cpu_clock, tiny_cache}))},
    {"Mct",
     [](Rig& rig, PageTable&) {
         Mct& mct = rig.add<Mct>(Mct::Config{});
         rig.constraints.attributes->coherent = rig.constraints.attributes->encrypted = true;
         rig.drive(mct.inputs);
         rig.drive(mct.from_cpu);
         rig.serve(mct.to_dct);
     }},
    {"IoBridge",
     [](Rig& rig, PageTable& pages) {
         map_pages(rig, pages, {plain_page, coherent_page});
         auto& bridge = rig.add<IoBridge>(pages);
         rig.drive(bridge.from_device);
         rig.serve(bridge.to_mct);
     }},
    {"Mcd",
     [](Rig& rig, PageTable& pages) {
         map_pages(rig, pages, {plain_page, coherent_page, esram_page});
         McdConfig config;
         config.clients = 2;
         McdChannel& channel = rig.add<Mcd>(config, pages).channels[0];
         rig.drive(channel.from_clients);
         for (InitiatorPort* bus : {&channel.to_esram, &channel.to_garlic, &channel.to_onion}) {
             rig.serve(*bus);
         }
     }},
    {"CpuCore",
     [](Rig& rig, PageTable& pages) {
         map_pages(rig, pages, {plain_page, coherent_page});
         auto& l2 = rig.add<CpuL2>(CpuL2::Config{xbox_one_cpu_clock, tiny_cache});
         auto& core = rig.add<CpuCore>(with_two_inputs<CpuCore>(), l2, pages);
         core.to_l2.bind(l2.inputs[0]);
         rig.drive(core.inputs);
         rig.serve(core.uncached);
         rig.serve(l2.to_memory);
     }},
    {"Tcc",
     [](Rig& rig, PageTable&) {
         Tcc& tcc = rig.add<Tcc>(Tcc::Config{xbox_one_gpu_clock, tiny_cache});
         rig.constraints.bad_address.reset(); // the error of a write-back has nobody to go to
         rig.drive(tcc.inputs);
         drive_texture(rig, tcc.from_tca);
         rig.serve(tcc.to_memory);
     }},
    {"Tcr",
     [](Rig& rig, PageTable&) {
         Tcr& tcr = rig.add<Tcr>(Tcr::Config{});
         drive_texture(rig, tcr.from_tcp);
         for (TextureInitiatorPort& slice : tcr.to_slices) {
             serve_texture(rig, slice);
         }
     }},
    {"Tca",
     [](Rig& rig, PageTable&) {
         Tca::Config config;
         config.clients = 2;
         Tca::Slice& slice = rig.add<Tca>(config).slices[0];
         drive_texture(rig, slice.from_clients[0]);
         drive_texture(rig, slice.from_clients[1]);
         serve_texture(rig, slice.to_tcc);
     }},
    {"ShaderCache",
     [](Rig& rig, PageTable&) {
         auto& cache = rig.add<ShaderCache>(ShaderCache::Config{Holder::scalar_cache, tiny_cache});
         rig.constraints.write_chance = 0;
         rig.drive(cache.from_cus);
         for (TextureInitiatorPort& slice : cache.to_slices) {
             serve_texture(rig, slice);
         }
     }},
    {"SocOnOutsideMemory", [](Rig& rig, PageTable&) {
         Soc::Options options;
         options.outside_memory = true;
         Soc& soc = rig.add<Soc>(SocConfig{}, options);
         map_pages(rig, soc.page_table(), {coherent_page, coherent_page});
         for (const Soc::Entry entry : {Soc::Entry::cpu, Soc::Entry::direct, Soc::Entry::io}) {
             rig.drive(soc.port(entry));
         }
         for (unsigned channel = 0; channel < SocConfig{}.dram_channels; ++channel) {
             rig.serve(soc.memory_port(channel));
         }
     }}};

class Conformance : public Bench, public testing::WithParamInterface<std::string> {};

TEST_P(Conformance, NoViolationWrongByteOrLeak) {
    PageTable pages;
    Rig rig(wiring, fail_test);
    rig.constraints.transactions = 2000;
    rig.constraints.bad_address = std::uint64_t{1} << 41;
    rig.constraints.attributes = Attributes{1, 0, 0, 1};
    blocks.at(GetParam())(rig, pages);
    rig.run();
    EXPECT_GT(rig.bytes_checked(), 10'000U);
    // Only a stalling memory takes all shortcuts, and some blocks get no writes or errors.
    EXPECT_THAT(rig.coverage.holes(),
                testing::IsSubsetOf({"BEGIN_REQ completes", "BEGIN_REQ returns BEGIN_RESP",
                                     "BEGIN_REQ returns END_REQ", "error response", "write"}));
}

INSTANTIATE_TEST_SUITE_P(Blocks, Conformance, testing::ValuesIn(detail::names_of(blocks)),
                         [](const auto& block) { return block.param; });

} // namespace
} // namespace durango::test
