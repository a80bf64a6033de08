/// The part of `Planner` that makes dispatches. Kernel code is the text of a YAML list, without its brackets.
#include "planner.hpp"

namespace durango::soak {

/// Instructions that take time and use the machine, but change no byte of any region. It ends in a comma.
std::string Planner::kernel_filler(Operation& operation, bool is_compute) {
    std::string code;
    if (choose_.wants("ALU work")) {
        code += fmt::format("alu: {}, scalar: {}, ", choose_.between(1, 150), choose_.between(1, 20));
    }
    if (choose_.wants("loops")) {
        code += "loop: {count: lane % 3, code: [alu: 2]}, ";
    }
    if (choose_.wants("GDS")) {
        code += choose_.text("GDS operation",
                             {"gds: {op: append, as: slot_number}, ", "gds: {op: add, offset: lane * 8}, "});
    }
    if (is_compute && choose_.wants("spills")) {
        code += "spill: 2, reload: 2, ";
    }
    if (choose_.wants("texture fetches")) {
        operation.resources.emplace_back("texture: {width: 64, height: 64, format: bc1, mips: all}");
        code += fmt::format("sample: {{from: texture, uv: [lane * 700, lane * 300], lod: 0.5, filter: {}}}, ",
                            choose_.text("filter", {"point", "bilinear", "trilinear", "gather"}));
    }
    if (choose_.wants("unmapped pages")) {
        operation.resources.emplace_back("sparse: {size: 128 KiB, unmapped: [1]}");
        code += "load: {from: sparse, offset: 65408 + lane * 4, mapped: is_mapped}, ";
    }
    return code + (choose_.wants("waits") ? "wait: all, " : "");
}

/// Adds a dispatch of at least `count` threads.
void Planner::add_dispatch(Operation& operation, std::size_t count, unsigned threads,
                           const std::string& code) {
    const std::string name = unique_name("kernel");
    const std::size_t groups = (count + threads - 1) / threads;
    // A barrier across a dispatch is legal only if all of its waves are sure to be resident together.
    const char* const barrier = groups == 1 && choose_.wants("GDS barriers") ? "gds: {op: barrier}, " : "";
    operation.kernels.push_back(fmt::format(
        "{}: {{vgprs: {}, lds: {}, code: [{}{}{}]}}", name, choose_.number("VGPRs", {24, 24, 128, 256}),
        choose_.number("LDS", {4096, 4096, 40000}), kernel_filler(operation, true), barrier, code));
    operation.steps = {fmt::format("dispatch: {{kernel: {}, groups: {}, threads: {}{}}}", name, groups,
                                   threads, choose_.wants("isolate") ? ", isolate: true" : "")};
}

/// Copies elements in order or reversed, perhaps through the LDS, and adds a constant from the source to
/// them.
Planner::Attempt Planner::copy_kernel() {
    const unsigned size = choose_.number("element", {1, 2, 4, 4, 8, 16});
    const auto spans = find_spans(is_buffer, is_writable_buffer, std::max(size, 4U));
    if (!spans) {
        return std::nullopt;
    }
    const Span from = spans->first;
    const Span to = spans->second;
    const std::size_t count = to.size / size;
    const bool reverses = choose_.wants("reversed");
    const bool adds_constant = size <= 4 && choose_.wants("constants");
    const auto guarded = [&](const std::string& code) {
        return fmt::format("if: {{condition: thread < {}, mode: {}, then: [{}]}}", count,
                           choose_.text("if", {"jump", "predicated", "skip"}), code);
    };
    std::string code =
        fmt::format("load: {{from: {}, offset: \"{} + min(thread, {}) * {}\", size: {}, as: v}}, ",
                    name_of(from.region), from.first, count - 1, size, size);
    if (choose_.wants("through the LDS")) {
        code += fmt::format("lds: {{op: store, offset: local * 16, size: {0}, value: v}}, barrier, "
                            "lds: {{op: load, offset: local * 16, size: {0}, as: v}}, ",
                            size);
    }
    if (adds_constant) {
        code += fmt::format("constant: {{from: {}, offset: {}, as: c, via: {}}}, ", name_of(from.region),
                            from.first, choose_.text("constant", {"scalar", "preloaded", "indexed"}));
    }
    code += guarded(fmt::format("store: {{to: {}, offset: {} + ({}) * {}, size: {}, value: {}}}",
                                name_of(to.region), to.first,
                                reverses ? fmt::format("{} - thread", count - 1) : "thread", size, size,
                                adds_constant ? "v + c" : "v"));
    Operation operation{agent_of(Agent::Kind::queue),
                        {},
                        {from.use(Route::shader, Use::Kind::read), to.use(Route::shader, Use::Kind::write)}};
    add_dispatch(operation, count, choose_.number("threads", {24, 64, 100, 256}), code);
    operation.apply = [=](Memory& memory) {
        std::uint32_t constant = 0;
        std::memcpy(&constant, from.in(memory), adds_constant ? 4 : 0);
        for (std::size_t index = 0; index < count; ++index) {
            std::array<std::uint32_t, 4> element{};
            std::memcpy(element.data(), from.in(memory) + index * size, size);
            element[0] += constant;
            std::memcpy(to.in(memory) + (reverses ? count - 1 - index : index) * size, element.data(), size);
        }
    };
    return operation;
}

/// Uses only atomics whose result does not depend on the order of the threads. Additions commute with
/// those of other dispatches too, so these run side by side on the same words.
Planner::Attempt Planner::atomic_kernel() {
    const std::optional<Span> span = find_span(is_writable_buffer, 4);
    if (!span) {
        return std::nullopt;
    }
    const std::string kind = choose_.text("atomic", {"add", "add", "sub", "xor"});
    const unsigned count = choose_.between(1, 8) * 64;
    const unsigned stride = choose_.number("atomic stride", {0, 1, 17});
    const std::size_t words = span->size / 4;
    Operation operation{agent_of(Agent::Kind::queue),
                        {},
                        {span->use(Route::shader, kind == "xor" ? Use::Kind::write : Use::Kind::atomic_add)
                             .covering(Use::Coverage::some)}};
    add_dispatch(
        operation, count, 64,
        fmt::format("atomic: {{to: {}, op: {}, offset: {} + thread * {} % {} * 4, value: thread * 77 + 1{}}}",
                    name_of(span->region), kind, span->first, stride, words,
                    choose_.wants("returning atomics") ? ", as: old" : ""));
    operation.apply = [=](Memory& memory) {
        for (std::uint32_t thread = 0; thread < count; ++thread) {
            std::uint8_t* const place = span->in(memory) + thread * stride % words * 4;
            const std::uint32_t operand = thread * 77 + 1;
            std::uint32_t word = 0;
            std::memcpy(&word, place, 4);
            word = kind == "xor" ? word ^ operand : kind == "add" ? word + operand : word - operand;
            std::memcpy(place, &word, 4);
        }
    };
    return operation;
}

/// Converts the first pixels of one surface into another, with typed loads and stores.
Planner::Attempt Planner::image_kernel() {
    const std::size_t to = any_region(is_plain_color);
    const Region& target = plan_.regions[to];
    const std::size_t from = any_region(
        [&](const Region& region) { return is_plain_color(region) && region.name != target.name; });
    const unsigned count = choose_.between(1, std::min(target.width * target.height, 2048U) / 64) * 64;
    Operation operation{agent_of(Agent::Kind::queue),
                        {},
                        {Use{from, Route::shader, Use::Kind::read}.covering(Use::Coverage::some),
                         Use{to, Route::shader, Use::Kind::write}.covering(Use::Coverage::some)}};
    add_dispatch(operation, count, 64,
                 fmt::format("load: {{from: {0}, at: [thread % {2}, thread / {2}], as: texel}}, "
                             "store: {{to: {1}, at: [thread % {2}, thread / {2}], value: texel}}",
                             name_of(from), target.name, target.width));
    operation.apply = [=, in = *plan_.regions[from].format, out = *target.format](Memory& memory) {
        for (unsigned pixel = 0; pixel < count; ++pixel) {
            out.store(in.load(&memory[from].bytes[pixel * in.bytes()]),
                      &memory[to].bytes[pixel * out.bytes()]);
        }
    };
    return operation;
}

} // namespace durango::soak
