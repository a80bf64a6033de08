/// What a run records for pages, timelines and waveforms. Whatever was not asked for stays empty.
#pragma once

#include <durango/results/measurement.hpp>
#include <durango/runtime/lease.hpp>

#include <array>
#include <map>
#include <set>
#include <string>

namespace durango::detail {

/// Values for the spans that end at each of the times.
struct TimeSeries {
    enum class Kind { bandwidth, load, depth };
    struct Track {
        Kind kind;
        std::string name;
        std::vector<double> values; // GB/s, a share, or requests at the end of the span
    };

    std::vector<double> times_ns;
    std::vector<Track> tracks;
};

/// The traffic that DRAM and ESRAM served for one virtual page.
struct PageUse {
    std::array<std::uint64_t, 2> dram{}; // bytes read, and written
    std::array<std::uint64_t, 2> esram{};
    double contested = 0; // DRAM's bytes, each weighted by the square of DRAM's load at the time
    Time first = never;
    Time last;
};

struct ResourceUse {
    std::string name;
    std::string attributes;     // in words
    Bytes size;                 // of all its buffers
    std::vector<PageUse> pages; // summed over its buffers
    std::vector<Lease> leases;
};

/// Bytes that DRAM read and wrote, and then those that ESRAM read and wrote.
using MemoryTraffic = std::array<std::uint64_t, 4>;

/// What a page shows of one named step, beside its metrics.
struct StepRecording {
    std::vector<LatencyHistogram> latencies;
    std::map<ResourceId, MemoryTraffic> traffic = {};
    std::set<std::string> kernels = {}; // the compiled ones that a scenario's step uses
};

/// A small picture of a surface that the run wrote, as it is at the end.
struct TargetPicture {
    std::string resource;
    std::string jpeg = {};   // empty if there is none
    std::string remark = {}; // why there is none, or how it differs from the surface
};

/// The most that the machine can do in a nanosecond, for a roofline.
struct Peaks {
    double vector_operations = 0; // one for each lane of an instruction
    double dram_bytes = 0;
    double esram_bytes = 0; // read and written together
};

/// One read or write on a memory link, from its first offer to its response.
struct LoggedRequest {
    Time begin;
    Time end;
    std::uint64_t address;
    std::uint32_t link;
    std::uint32_t bytes;
    StepId step;
    ResourceId resource;
    AgentId agent;
    bool is_write;
    bool is_ok;
};

struct Recording {
    TimeSeries series;
    std::vector<ResourceUse> resources;
    std::map<ResourceId, MemoryTraffic>
        traffic;                      // with that of their compression metadata, which `pages` lack
    std::vector<StepRecording> steps; // in the order of the results' steps
    std::vector<TargetPicture> pictures;
    Peaks peaks;

    std::vector<LoggedRequest> requests;
    std::vector<std::string> links;
    std::vector<std::string> step_names{""};     // by `StepId`
    std::vector<std::string> resource_names{""}; // by `ResourceId`
};

} // namespace durango::detail
