#include <durango/texture/tcc.hpp>

#include <durango/core/count_check.hpp>
#include <durango/core/parameters.hpp>

namespace durango {
namespace {

detail::Cache::Shape shape_of(const Tcc::Config& config) {
    return {config.geometry,      Holder::tcc,
            config.instance,      detail::checked_count("slices", config.slices, 1),
            config.latency,       config.miss_limit,
            config.waiting_limit, config.write_back_limit,
            config.arbiter,       false,
            config.flush_rate};
}

std::vector<TargetEnd*> input_ports(TargetEnd& first, TargetPorts& others) {
    std::vector<TargetEnd*> ends = detail::ends_of(others);
    ends.push_back(&first);
    return ends;
}

} // namespace

void Tcc::Config::declare(Parameters& parameters) {
    parameters.add("gpu.tcc.slice_size", geometry.size, {Bytes{line_size}, mebibytes(256)},
                   Provenance::vendor, "Capacity of one slice of the L2");
    parameters.add("gpu.tcc.ways", geometry.ways, {1, 1024}, Provenance::vendor, "Lines in a set");
    parameters.add("gpu.tcc.hashed", geometry.hashed, Provenance::assumed,
                   "Whether higher address bits skew the sets");
    parameters.add("gpu.tcc.latency", latency, {Cycles{0}, Cycles{10'000}}, Provenance::assumed,
                   "GPU clocks that a hit takes");
    parameters.add("gpu.tcc.miss_limit", miss_limit, {1, 4096}, Provenance::assumed,
                   "Lines that a slice fetches at a time");
    parameters.add("gpu.tcc.waiting_limit", waiting_limit, {1, 65536}, Provenance::assumed,
                   "Requests that can wait for those lines");
    parameters.add("gpu.tcc.write_back_limit", write_back_limit, {1, 4096}, Provenance::assumed,
                   "Write-backs that a slice keeps in flight");
    parameters.add("gpu.tcc.flush_rate", flush_rate, {1, 65536}, Provenance::assumed,
                   "Lines that a flush looks at in a clock, in each slice");
}

Tcc::Tcc(const sc_core::sc_module_name& name, const Config& config, const PageTable* pages)
    : Block(name), inputs("inputs", detail::checked_count("inputs", config.inputs, 0)),
      control("control", [this](AddressRange range, const Attributes& who,
                                CacheControlPort::Done done) { cache_.flush(range, who, std::move(done)); }),
      statistics_("tcc", Clock(config.clock)), atomics_(statistics_, "atomics", "", "Atomic operations"),
      cache_(*this, statistics_, shape_of(validated(config)), input_ports(from_tca, inputs), {&to_memory},
             hooks(pages)) {}

detail::Cache::Hooks Tcc::hooks(const PageTable* pages) {
    detail::Cache::Hooks hooks{[this](std::uint64_t /*address*/) -> InitiatorEnd& { return to_memory; }};
    if (pages != nullptr) {
        hooks.keeps_writes = [pages](std::uint64_t address) {
            const Page page = pages->page_of(VirtualAddress{address});
            return page.location != Location::unmapped && !page.flags.gpu_readonly;
        };
    }
    hooks.modifies = [](const Transaction& request) { return request.find<AtomicBatch>() != nullptr; };
    hooks.modify = [this](Transaction& request, LineData& line) { return execute_atomics(request, line); };
    return hooks;
}

/// Each word of the line has an ALU, so only operations on the same word are serialised.
Cycles Tcc::execute_atomics(Transaction& request, LineData& line) {
    auto& batch = request.extension<AtomicBatch>();
    std::array<std::uint8_t, words_per_line> operations{};
    for (unsigned index = 0; index < batch.count; ++index) {
        AtomicBatch::Item& item = batch.items[index];
        const std::uint64_t old = detail::apply_atomic(batch.operation, batch.size, &line[item.offset],
                                                       std::uint64_t{item.operand_high} << 32 | item.operand,
                                                       std::uint64_t{item.compare_high} << 32 | item.compare);
        item.operand = static_cast<std::uint32_t>(old);
        item.operand_high = static_cast<std::uint32_t>(old >> 32);
        ++operations[item.offset / word_size];
    }
    atomics_.add(request.attributes(), batch.count);
    return Cycles{*std::max_element(operations.begin(), operations.end())};
}

} // namespace durango
