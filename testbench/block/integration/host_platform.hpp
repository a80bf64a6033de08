/// Parts of a host's platform, written against TLM-2.0 alone, for the tests of integration.
#pragma once

#include "support/bench.hpp"
#include "support/refusal.hpp"

#include <durango/runtime/allocator.hpp>
#include <durango/soc/soc.hpp>

namespace durango::test {

using sc_core::SC_MS;
using sc_core::SC_NS;
using sc_core::sc_time;
using sc_core::SC_US;
using Payload = tlm::tlm_generic_payload;

/// Runs `script` as a thread, and fails the test if it has not returned when the simulation ends.
inline void run_thread(const std::function<void()>& script) {
    bool has_returned = false;
    sc_core::sc_spawn([&] {
        script();
        has_returned = true;
    });
    sc_core::sc_start(sc_time(100, SC_MS), sc_core::SC_EXIT_ON_STARVATION);
    EXPECT_TRUE(has_returned) << "the thread still waits at " << sc_core::sc_time_stamp();
}

/// Collects Durango's reports as "type: message", in place of failing the test or throwing.
class ReportLog {
public:
    ReportLog() {
        sc_core::sc_report_handler::set_handler(
            [](const sc_core::sc_report& report, const sc_core::sc_actions& actions) {
                if (std::string_view(report.get_msg_type()).rfind("durango/", 0) == 0) {
                    entries().push_back(std::string(report.get_msg_type()) + ": " + report.get_msg());
                } else {
                    sc_core::sc_report_handler::default_handler(report, actions);
                }
            });
    }

    static std::vector<std::string>& entries() {
        static std::vector<std::string> all;
        return all;
    }
};

/// A loosely-timed initiator. Its functions block, so call them from a thread.
template <class Protocol = tlm::tlm_base_protocol_types>
struct BlockingHost : sc_core::sc_module {
    tlm_utils::simple_initiator_socket<BlockingHost, 32, Protocol> socket{"socket"};
    unsigned invalidations = 0;

    template <class Target>
    BlockingHost(const sc_core::sc_module_name& name, Target& target) : sc_module(name) {
        socket.register_invalidate_direct_mem_ptr(this, &BlockingHost::invalidate);
        socket.bind(target);
    }
    void invalidate(sc_dt::uint64 /*first*/, sc_dt::uint64 /*last*/) { ++invalidations; }

    tlm::tlm_response_status send(Payload& payload, sc_time delay = {}) {
        socket->b_transport(payload, delay);
        sc_core::wait(delay);
        return payload.get_response_status();
    }
    tlm::tlm_response_status write(std::uint64_t address, Data data) {
        Access access(tlm::TLM_WRITE_COMMAND, address, std::move(data));
        return send(access);
    }
    /// Empty if the read gets an error.
    Data read(std::uint64_t address, unsigned length = 4) {
        Access access(tlm::TLM_READ_COMMAND, address, Data(length));
        return send(access) == tlm::TLM_OK_RESPONSE ? access.data : Data{};
    }
    Data peek(std::uint64_t address, unsigned length = 4) {
        Access access(tlm::TLM_READ_COMMAND, address, Data(length));
        access.data.resize(socket->transport_dbg(access));
        return access.data;
    }
    void poke(std::uint64_t address, Data data) {
        Access access(tlm::TLM_WRITE_COMMAND, address, std::move(data));
        EXPECT_EQ(socket->transport_dbg(access), access.data.size());
    }
    bool gets_dmi(std::uint64_t address) {
        Access request(tlm::TLM_READ_COMMAND, address, Data(1));
        tlm::tlm_dmi dmi;
        return socket->get_direct_mem_ptr(request, dmi);
    }
};

/// An ignorable extension of the host's. The memory counts the requests that have it, and writes its reply.
struct HostTag : Extension<HostTag> {
    int reply = 0;
};

/// A loosely-timed memory that can be made to fail, or never to answer.
struct HostMemory : sc_core::sc_module {
    tlm_utils::simple_target_socket<HostMemory> socket{"socket"};
    Data bytes = Data(mebibytes(8).value);
    bool fails_reads = false;
    bool fails_writes = false;
    bool hangs = false;
    unsigned requests = 0;
    unsigned tagged_requests = 0;
    sc_core::sc_event never_notified;

    explicit HostMemory(const sc_core::sc_module_name& name = "memory") : sc_module(name) {
        socket.register_b_transport(this, &HostMemory::transport);
        socket.register_transport_dbg(this, &HostMemory::transfer);
    }
    void transport(Payload& payload, sc_time& delay) {
        if (hangs) {
            sc_core::wait(never_notified);
        }
        ++requests;
        delay += sc_time(10, SC_NS);
        payload.set_response_status(transfer(payload) > 0 ? tlm::TLM_OK_RESPONSE
                                                          : tlm::TLM_GENERIC_ERROR_RESPONSE);
    }
    unsigned transfer(Payload& payload) {
        if (payload.is_write() ? fails_writes : fails_reads) {
            return 0;
        }
        if (auto* tag = payload.get_extension<HostTag>()) {
            ++tagged_requests;
            tag->reply = 42;
        }
        const unsigned char* enables = payload.get_byte_enable_ptr();
        for (unsigned index = 0; index < payload.get_data_length(); ++index) {
            if (enables == nullptr || enables[index % payload.get_byte_enable_length()] != 0) {
                std::uint8_t& stored = bytes.at(payload.get_address() + index);
                std::uint8_t& data = payload.get_data_ptr()[index];
                (payload.is_write() ? stored : data) = payload.is_write() ? data : stored;
            }
        }
        return payload.get_data_length();
    }
};

struct PacketLog final : QueueListener {
    std::vector<std::uint64_t> ended;

    JobId on_packet_start(std::uint64_t /*number*/) override { return 0; }
    void on_packet_end(std::uint64_t number) override { ended.push_back(number); }
    void on_failed_poll() override {}
};

/// A SoC with an allocator.
struct HostedSoc {
    explicit HostedSoc(const SocConfig& wanted = {}, Soc::Options options = {}, const char* name = "soc")
        : config(wanted), soc(name, config, std::move(options)),
          allocator(soc.page_table(),
                    {config.title_memory, config.esram.size, config.dram_channels, config.dram_interleave}) {}

    std::uint64_t allocate(const PageFlags& flags = {}, Bytes size = Bytes{page_size}) {
        return allocator.allocate(size, flags).value;
    }

    SocConfig config;
    Soc soc;
    Allocator allocator;
};

/// A SoC with one channel, whose memory is the host's.
struct SocOnHostMemory : HostedSoc {
    static SocConfig one_channel() {
        SocConfig config;
        config.dram_channels = 1;
        return config;
    }
    SocOnHostMemory()
        : HostedSoc(one_channel(), {{{Soc::Entry::direct, 1},
                                     {Soc::Entry::l2, 1},
                                     {Soc::Entry::cpu, 1},
                                     {{Soc::Entry::cpu, 4}, 1}},
                                    1,
                                    true}) {
        soc.memory_port(0).bind(memory.socket);
    }

    HostMemory memory;
};

/// A SoC that can show one small plane, at one frame per millisecond.
struct SocWithScreen : HostedSoc {
    static constexpr unsigned edge = 64;

    static SocConfig small_screen() {
        SocConfig config;
        config.display.width = config.display.height = edge;
        config.display.blank_lines = 36;
        config.display.refresh_rate = Frequency{1000};
        return config;
    }
    explicit SocWithScreen(const char* name = "soc") : HostedSoc(small_screen(), {}, name) {
        plane.surface = &surface;
        plane.bases[0] = plane.bases[1] = allocate();
        plane.window = {0, 0, edge, edge};
    }
    void show() { soc.display().flip({{0, plane}}, {}); }
    double metric(const std::string& name) const { return soc.metrics().at("display." + name); }

    Surface surface{{edge, edge, &find_format("R8G8B8A8_UNORM"), Tiling::linear}};
    Plane plane;
};

} // namespace durango::test
