#include <durango/soc/host_memory.hpp>

#include <durango/core/quantity.hpp>
#include <durango/soc/soc_config.hpp>

#include <sys/resource.h>
#include <unistd.h>

namespace durango::detail {
namespace {

struct CacheGroup {
    const char* parameter;
    const CacheGeometry& geometry;
    std::uint64_t count;

    Bytes host_memory() const { return CacheArray::host_memory(geometry) * count; }
};

Bytes host_memory_limit() {
    rlimit address_space{};
    getrlimit(RLIMIT_AS, &address_space);
    const auto physical = static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
    return Bytes{std::min<std::uint64_t>(physical, address_space.rlim_cur)};
}

} // namespace

void check_host_memory(const SocConfig& config) {
    const GpuConfig& gpu = config.gpu;
    const std::uint64_t clusters = divide_up(gpu.compute_units, gpu.cus_per_shader_cache);
    const std::array<CacheGroup, 6> groups{
        {{"gpu.tcc.slice_size", gpu.tcc.geometry, config.tcc_slices()},
         {"gpu.tcp.size", gpu.tcp.geometry, gpu.compute_units},
         {"gpu.instruction_cache.size", gpu.instruction_cache.geometry, clusters},
         {"gpu.scalar_cache.size", gpu.scalar_cache.geometry, clusters},
         {"cpu.l1.size", config.cpu.core.geometry, config.cpu.cores()},
         {"cpu.l2.size", config.cpu.l2.geometry, config.cpu.modules}}};
    Bytes total;
    const CacheGroup* largest = groups.data();
    for (const CacheGroup& group : groups) {
        total += group.host_memory();
        largest = group.host_memory() > largest->host_memory() ? &group : largest;
    }
    const Bytes limit = host_memory_limit();
    if (total <= limit) {
        return;
    }
    const Bytes others = total - largest->host_memory();
    const auto fits = [&](std::uint64_t divisor) {
        return others + Bytes{largest->host_memory().value / divisor} < limit;
    };
    std::uint64_t divisor = 2;
    while (others < limit && !fits(divisor)) {
        divisor *= 2;
    }
    throw InputError(std::string(largest->parameter) + " is " + to_text(largest->geometry.size) +
                     " for each of " + std::to_string(largest->count) + " caches, so the machine needs " +
                     to_text(total) + " of host memory, and this process can have " + to_text(limit) +
                     "; expected " +
                     (others < limit ? "at most " + to_text(Bytes{largest->geometry.size.value / divisor})
                                     : "this and other caches to be smaller"));
}

} // namespace durango::detail
