/// The part of `Planner` that makes the operations of cores, traffic generators, DMA engines and the display.
#include "planner.hpp"

namespace durango::soak {
namespace {

bool is_dram_buffer(const Region& region) {
    return is_buffer(region) && region.cpu_access != Region::CpuAccess::none;
}

/// Each byte gets the byte of `word` that its address selects.
void fill_bytes(ByteString& bytes, std::size_t first, std::size_t size, std::uint32_t word) {
    for (std::size_t offset = first; offset < first + size; ++offset) {
        bytes[offset] = static_cast<std::uint8_t>(word >> offset % 4 * 8);
    }
}

constexpr std::size_t grey_picture_size = 16 * 16 * 3;

/// A resource that holds a baseline JPEG of 16x16 pixels. Every coefficient is zero, so it decodes to 128s.
std::string grey_picture() {
    ByteString file{0xFF, 0xD8, 0xFF, 0xDB, 0, 67, 0};
    file.resize(file.size() + 64, 1);
    file.insert(file.end(), {0xFF, 0xC0, 0, 17, 8, 0, 16, 0, 16, 3, 1, 0x11, 0, 2, 0x11, 0, 3, 0x11, 0});
    for (const std::uint8_t huffman_table : ByteString{0x00, 0x10}) {
        file.insert(file.end(), {0xFF, 0xC4, 0, 20, huffman_table, 1});
        file.resize(file.size() + 16);
    }
    file.insert(file.end(), {0xFF, 0xDA, 0, 12, 3, 1, 0, 2, 0, 3, 0, 0, 63, 0, 0, 0, 0, 0xFF, 0xD9});
    file.resize((file.size() + 3) / 4 * 4);
    std::string words = "0";
    for (std::size_t index = 0; index < file.size() / 4; ++index) {
        std::uint32_t word = 0;
        std::memcpy(&word, &file[index * 4], 4);
        words += word != 0 ? fmt::format(" + (index == {}) * {}", index, word) : "";
    }
    return fmt::format("grey_picture: {{size: {}, init: {}}}", file.size(), words);
}

} // namespace

Operation Planner::byte_copy(const Agent& agent, Route route, Span from, Span to) {
    return {agent,
            {fmt::format("copy: {{from: {}, to: {}, from_offset: {}, to_offset: {}, bytes: {}}}",
                         name_of(from.region), name_of(to.region), from.first, to.first, to.size)},
            {from.use(route, Use::Kind::read), to.use(route, Use::Kind::write)},
            [from, to](Memory& memory) { std::copy_n(from.in(memory), to.size, to.in(memory)); }};
}

Planner::Attempt Planner::cpu_access() {
    const std::optional<Span> span = find_span(is_dram_buffer);
    if (!span) {
        return std::nullopt;
    }
    const std::string& name = name_of(span->region);
    const std::string extent =
        fmt::format("resource: {}, offset: {}, bytes: {}", name, span->first, span->size);
    Operation operation{
        agent_of(Agent::Kind::core), {"read: {" + extent + "}"}, {span->use(Route::cpu, Use::Kind::read)}};
    if (!choose_.wants("CPU reads")) {
        const std::uint32_t word = choose_.word();
        operation.steps = {fmt::format("write: {{{}, value: {}}}", extent, word)};
        operation.uses.front().kind = Use::Kind::write;
        operation.apply = [span, word](Memory& memory) {
            fill_bytes(memory[span->region].bytes, span->first, span->size, word);
        };
        if (choose_.wants("read back")) {
            operation.steps.push_back(fmt::format("read: {{{}, expect: {}}}", extent, word));
        }
    }
    if (choose_.wants("map")) {
        // A map waits for all submitted work on the resource, so no later work may be submitted before it.
        operation.uses = {Use{span->region, Route::cpu, Use::Kind::write}.covering(Use::Coverage::none),
                          operation.uses.front()};
        operation.steps.insert(operation.steps.begin(),
                               fmt::format("map: {{resource: {}, type: {}, allow_default: true}}", name,
                                           choose_.text("map type", {"read_write", "write_no_overwrite"})));
        operation.steps.push_back(fmt::format("unmap: {{resource: {}}}", name));
    }
    return operation;
}

Planner::Attempt Planner::cpu_copy() {
    const auto spans = find_spans(is_dram_buffer, is_dram_buffer);
    return spans ? Attempt(byte_copy(agent_of(Agent::Kind::core), Route::cpu, spans->first, spans->second))
                 : std::nullopt;
}

/// Reads, or writes a word everywhere and then checks it among further writes.
Planner::Attempt Planner::traffic() {
    using Kind = Agent::Kind;
    const Agent agent =
        agent_of(choose_.pick<Kind>("traffic", {Kind::generator, Kind::generator, Kind::device, Kind::core}));
    const bool writes = !choose_.wants("traffic reads");
    const std::optional<Span> span = find_span([&](const Region& region) {
        return (agent.kind == Kind::generator ? is_buffer(region) : is_dram_buffer(region)) &&
               !(writes && region.is_gpu_readonly);
    });
    if (!span) {
        return std::nullopt;
    }
    Route route = agent.kind == Kind::core ? Route::cpu : Route::uncached;
    std::string keys =
        fmt::format("resource: {}, offset: {}, range: {}, size: {}, outstanding: {}", name_of(span->region),
                    span->first, span->size, choose_.number("request", {12, 16, 64, 64, 256}),
                    choose_.number("outstanding", {4, 64, 512}));
    if (agent.kind == Kind::generator) {
        const std::string via = choose_.text("via", {"direct", "hub", "l2"});
        route = via == "l2" ? Route::shader : route;
        keys += ", via: " + via;
    }
    const char* const pattern =
        choose_.text("pattern", {"pattern: sequential", "pattern: random", "stride: 200"});
    if (!writes) {
        return Operation{agent,
                         {fmt::format("traffic: {{{}, {}}}", keys, pattern)},
                         {span->use(route, Use::Kind::read).covering(Use::Coverage::some)}};
    }
    const std::uint32_t word = choose_.word();
    Operation operation{agent,
                        {fmt::format("traffic: {{{}, op: write, value: {}}}", keys, word)},
                        {span->use(route, Use::Kind::write)},
                        [span, word](Memory& memory) {
                            fill_bytes(memory[span->region].bytes, span->first, span->size, word);
                        }};
    if (choose_.wants("read back")) {
        operation.steps.push_back(
            fmt::format("traffic: {{{0}, {1}, op: mixed, value: {2}, expect: {2}}}", keys, pattern, word));
    }
    return operation;
}

Planner::Attempt Planner::dma_copy() {
    const auto spans = find_spans(is_buffer, is_writable_buffer);
    return spans
               ? Attempt(byte_copy(agent_of(Agent::Kind::dma), Route::uncached, spans->first, spans->second))
               : std::nullopt;
}

Planner::Attempt Planner::dma_fill() {
    const std::optional<Span> span = find_span(is_writable_buffer);
    if (!span) {
        return std::nullopt;
    }
    const std::uint32_t word = choose_.word();
    return Operation{agent_of(Agent::Kind::dma),
                     {fmt::format("fill: {{resource: {}, offset: {}, bytes: {}, value: {}}}",
                                  name_of(span->region), span->first, span->size, word)},
                     {span->use(Route::uncached, Use::Kind::write)},
                     [span, word](Memory& memory) {
                         fill_bytes(memory[span->region].bytes, span->first, span->size, word);
                     }};
}

/// Copies a rectangle from a surface of the same format, or fills it with a colour.
Planner::Attempt Planner::dma_rectangle() {
    const std::size_t to = any_region(is_plain_color);
    const Region& target = plan_.regions[to];
    const PixelFormat format = *target.format;
    const std::optional<std::size_t> from = find_region([&](const Region& region) {
        return is_plain_color(region) && region.name != target.name && region.format->name == format.name;
    });
    const unsigned width = choose_.between(1, target.width);
    const unsigned height = choose_.between(1, target.height);
    const auto corner = [&] {
        return std::array{choose_.between(0, target.width - width),
                          choose_.between(0, target.height - height)};
    };
    const std::array source = corner();
    const std::array at = corner();
    const Pixel color = random_pixel(255);
    Operation operation{agent_of(Agent::Kind::dma),
                        {},
                        {Use{to, Route::uncached, Use::Kind::write}.covering(Use::Coverage::some)}};
    if (from) {
        operation.uses.push_back(Use{*from, Route::uncached, Use::Kind::read}.covering(Use::Coverage::some));
        operation.steps = {fmt::format("copy: {{from: {}, to: {}, rectangle: [{}, {}, {}], at: [{}]}}",
                                       name_of(*from), target.name, fmt::join(source, ", "), width, height,
                                       fmt::join(at, ", "))};
    } else {
        operation.steps = {fmt::format("fill: {{resource: {}, rectangle: [{}, {}, {}], color: {}}}",
                                       target.name, fmt::join(at, ", "), width, height,
                                       format.text_of(color))};
    }
    operation.apply = [=, pitch = target.width](Memory& memory) {
        for (unsigned index = 0; index < width * height; ++index) {
            const auto pixel = [&](std::size_t region, std::array<unsigned, 2> origin) {
                return &memory[region]
                            .bytes[((origin[1] + index / width) * pitch + origin[0] + index % width) *
                                   format.bytes()];
            };
            format.store(from ? format.load(pixel(*from, source)) : color, pixel(to, at));
        }
    };
    return operation;
}

/// Decodes a JPEG, or copies bytes by compressing and decompressing them.
Planner::Attempt Planner::dma_codec() {
    std::optional<std::pair<Span, Span>> spans = find_spans(is_buffer, is_writable_buffer, 4);
    if (!spans) {
        return std::nullopt;
    }
    Span from = spans->first;
    Span to = spans->second;
    if (to.first + grey_picture_size <= plan_.regions[to.region].size() && choose_.wants("JPEG")) {
        to.size = grey_picture_size;
        Operation operation{{Agent::Kind::dma, choose_.text("JPEG agent", {"dma4", "system"})},
                            {fmt::format("jpeg_decode: {{from: grey_picture, to: {}, to_offset: {}}}",
                                         name_of(to.region), to.first)},
                            {to.use(Route::uncached, Use::Kind::write)},
                            [to](Memory& memory) { std::fill_n(to.in(memory), to.size, 128); }};
        operation.resources = {grey_picture()};
        return operation;
    }
    from.size = to.size = std::min<std::size_t>(to.size, 1024);
    Operation operation = byte_copy({Agent::Kind::dma, "dma3"}, Route::uncached, from, to);
    operation.resources = {"compressed: {size: 2 KiB}"};
    operation.steps = {
        fmt::format("lz_encode: {{from: {}, from_offset: {}, bytes: {}, to: compressed}}",
                    name_of(from.region), from.first, from.size),
        fmt::format("lz_decode: {{from: compressed, to: {}, to_offset: {}}}", name_of(to.region), to.first)};
    return operation;
}

/// Shows a surface for a frame, on a screen that is small and fast enough to keep the run short.
Planner::Attempt Planner::show_surface() {
    const std::size_t region = any_region(is_plain_color);
    for (const char* setting : {"display.width: 32", "display.height: 16", "display.blank_lines: 2",
                                "display.refresh_rate: 100 kHz"}) {
        if (std::count(plan_.settings.begin(), plan_.settings.end(), setting) == 0) {
            plan_.settings.emplace_back(setting);
        }
    }
    const char* const plane = choose_.text("plane", {"0", "1", "system"});
    return Operation{{Agent::Kind::display, "display"},
                     {fmt::format("flip: {{plane: {}, resource: {}}}", plane, name_of(region)), "scan_out",
                      fmt::format("flip: {{plane: {}}}", plane)},
                     {{region, Route::uncached, Use::Kind::read}}};
}

} // namespace durango::soak
