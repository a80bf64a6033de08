/// A plan is a machine, its resources, and a list of operations in the order in which they must seem to run.
/// It has no synchronisation: `make_scenario` adds that. So a plan stays legal when operations are removed.
#pragma once

#include "pixels.hpp"

#include <functional>
#include <map>
#include <optional>
#include <vector>

namespace durango::soak {

using ByteString = std::vector<std::uint8_t>;

struct Agent {
    enum class Kind { core, queue, dma, generator, device, display };

    Kind kind;
    std::string name;
    std::string submitter = {};   ///< for a queue that a core feeds with `submit`, the core
    std::string submit_keys = {}; ///< further keys of that step

    const std::string& stream() const { return submitter.empty() ? name : submitter; }
    std::string id() const { return submitter + name; }
};

/// The reference model's copy of a region. A surface is held row by row, with one sample for each pixel.
struct Contents {
    ByteString bytes;
    ByteString stencil = {};
};

/// One buffer or surface. The two buffers or placements of one resource are two regions with the same name.
struct Region {
    enum class CpuAccess { none, coherent, noncoherent, write_combined };

    std::string name;
    std::vector<std::string> declarations; ///< its entries under `resources`
    Contents initial;
    CpuAccess cpu_access = CpuAccess::none;
    bool is_gpu_readonly = false;
    bool is_transient = false;
    std::string selector; ///< the step that points the name at this region, if the name has two
    std::string dumped;   ///< the resource whose dump holds the region
    std::size_t dump_offset = 0;

    std::optional<PixelFormat> format; ///< only a surface has one, and the members below
    unsigned width = 0;
    unsigned height = 0;
    unsigned samples = 1;
    bool is_linear = false;

    std::size_t size() const { return initial.bytes.size(); }
    bool is_color() const { return format && format->depth_bits == 0; }
};

/// The caches that an access goes through.
enum class Route { uncached, cpu, shader, render };

struct Use {
    enum class Kind { read, write, atomic_add };
    /// How many of the bytes it is sure to use in that way.
    enum class Coverage { all, some, none };

    std::size_t region;
    Route route;
    Kind kind;
    std::size_t first = 0;
    std::size_t end = SIZE_MAX;
    Coverage coverage = Coverage::all;

    Use covering(Coverage sure) const { return {region, route, kind, first, end, sure}; }
};

/// The reference model: the contents of each region.
using Memory = std::vector<Contents>;

struct Operation {
    enum class Kind { work, flush, flush_everything, unmap };

    Agent agent;
    std::vector<std::string> steps;
    std::vector<Use> uses = {};
    std::function<void(Memory&)> apply = [](Memory&) {};
    Kind kind = Kind::work;
    std::vector<std::string> resources = {}; ///< entries of resources that no other kind of step writes
    std::vector<std::string> kernels = {};
    bool prefers_fences = false;   ///< to signals, where it waits for another queue
    bool flushes_on_writer = true; ///< or else on its own queue, where it needs a flush first
};

struct Plan {
    std::uint64_t seed = 0;
    std::vector<std::string> settings; ///< `PARAMETER: VALUE`
    std::vector<std::string> options;  ///< for `durango run`
    std::string preset;
    std::vector<Region> regions;
    std::vector<std::string> driver_buffers; ///< entries under `resources`
    std::vector<Operation> operations;
    Agent flush_queue; ///< flushes for the agents that cannot
};

enum class MachineChoice { default_machine, random_machine };

Plan random_plan(std::uint64_t seed, MachineChoice machine);

} // namespace durango::soak
