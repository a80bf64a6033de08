/// TCC, the texture cache per channel: one slice of the GPU's L2, on virtual addresses. It writes back, keeps
/// byte masks so that a write needs no fetch, and executes atomics. It is not coherent: it does not see
/// writes that bypass it.
#pragma once

#include <durango/core/block.hpp>
#include <durango/links/atomic.hpp>
#include <durango/links/cache_control.hpp>
#include <durango/memory/cache.hpp>
#include <durango/memory/page_table.hpp>

namespace durango {

class Parameters;

class Tcc : public Block<Tcc> {
public:
    struct Config {
        Frequency clock = xbox_one_gpu_clock;
        CacheGeometry geometry{kibibytes(128), 8, true};
        Cycles latency{34};
        unsigned miss_limit = 192;
        unsigned waiting_limit = 256;
        unsigned write_back_limit = 64;
        ArbiterFactory arbiter = priority_round_robin();

        unsigned slices = 1; ///< that share the address space
        unsigned instance = 0;
        unsigned inputs = 1;

        unsigned flush_rate = 1;

        void declare(Parameters& parameters);
        void validate() const { geometry.validate("gpu.tcc.slice_size"); }
    };

    TextureTargetPort from_tca{"from_tca"};
    TargetPorts inputs; ///< for plain reads and writes
    InitiatorPort to_memory{"to_memory"};
    CacheControlPort control;

    /// If `pages` is given, a write to an unmapped or read-only page is not cached, but passed on to be
    /// rejected.
    Tcc(const sc_core::sc_module_name& name, const Config& config, const PageTable* pages = nullptr);

    void flush() override { cache_.flush(); }
    /// Copies the bytes that are newer than memory's into a debug read.
    void reconcile(Transaction& access) { cache_.reconcile(access); }
    void list_pages(detail::PageSet& pages) const { cache_.list_pages(pages); }
    detail::Cache& cache() { return cache_; }

    const Statistics& statistics() const { return statistics_; }
    void observe(Observer* observer) { cache_.observe(observer); }

private:
    detail::Cache::Hooks hooks(const PageTable* pages);
    Cycles execute_atomics(Transaction& request, LineData& line);

    Statistics statistics_;
    Counter atomics_;
    detail::Cache cache_;
};

} // namespace durango
