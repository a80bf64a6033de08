#include <durango/parse/resource_keys.hpp>

#include <durango/runtime/memory_types.hpp>
#include <durango/surface/format_names.hpp>

namespace durango::detail {

Choices<Tiling> tilings() {
    return {{"2d", Tiling::thin_2d},
            {"1d", Tiling::thin_1d},
            {"linear", Tiling::linear},
            {"display", Tiling::display}};
}

Choices<Location> mapped_locations() {
    return {{"dram", Location::dram}, {"esram", Location::esram}};
}

Choices<Usage> usages() {
    return {{"default", Usage::default_usage}, {"dynamic", Usage::dynamic}};
}

Choices<BufferSet::Kind> driver_buffer_kinds() {
    using Kind = BufferSet::Kind;
    return {{"implicit_vertex", Kind::implicit_vertex},
            {"explicit_vertex", Kind::explicit_vertex},
            {"command", Kind::command}};
}

Choices<BufferSet::Memory> driver_memories() {
    using Memory = BufferSet::Memory;
    return {{"system", Memory::system},
            {"video", Memory::video},
            {"cached_coherent", Memory::system},
            {"write_combined", Memory::video}};
}

Choices<FileLayout> file_layouts() {
    return {{"stored", FileLayout::stored}, {"rows", FileLayout::rows}};
}

Form format_form() {
    return form::named("format", [] { return form::one_of(format_names()); });
}

Form pages_form() {
    return form::one_or_list(form::one_or_list(form::number()));
}

Form color_form() {
    return form::one_or_list(form::text());
}

const Keys& surface_keys() {
    using namespace form;
    static const Keys keys{
        {"width", number(), "A surface's width in texels; by default, its picture's"},
        {"height", number(), "A surface's height in texels; by default, its picture's"},
        {"format", format_form(), "A short name or DXGI's; by default its picture's, or rgba8"},
        {"tiling", one_of(tilings()), "How the texels lie in memory; 2d by default"},
        {"mips", either({number(), one_of({"all"})}), "The count of mip levels, or 'all'"},
        {"samples", number(), "Samples of coverage: 1, 2, 4 or 8"},
        {"stored_samples", number(), "How many samples of colour are stored; all by default"},
        {"compression", flag(), "'false' turns off fast clears, depth compression and Hi-Z"},
        {"metadata", one_of(mapped_locations()), "Where the metadata of compression is; DRAM by default"},
        {"layers", number(), "The layers of an array, the slices of a volume, or the faces of cubes"}};
    return keys;
}

const Keys& resource_keys() {
    using namespace form;
    static const Form fill = named("fill", [] {
        return either({text(), tagged(fill_kinds(), fill_options())});
    });
    static const Keys keys =
        surface_keys() +
        Keys{
            {"size", number(), "A buffer's bytes, such as 4 MiB or 1920 * 1080 * 4"},
            {"memory", either({one_of(memory_types()), one_or_list(one_of(driver_memories()))}),
             "The type of memory; write_combined by default. The driver's buffers are in system or video"},
            {"flags", one_or_list(one_of(page_flag_names())), "Further flags of its pages"},
            {"init", fill,
             "What it holds at the start: a word, an expression over 'index', 'random', or a map"},
            {"expect", fill, "What it should hold at the end, written as 'init' is"},
            {"esram", pages_form(), "The pages in ESRAM: a share such as 60%, or ranges such as [0-15, 20]"},
            {"unmapped", pages_form(), "The pages that are not mapped: a share, or ranges"},
            {"transient", flag(), "Its ESRAM pages are mapped only between map_esram and unmap_esram"},
            {"usage", one_of(usages()), "Direct3D's usage; a dynamic resource is cached and coherent"},
            {"buffers", number(), "How many buffers the name goes through, one for each 'swap'"},
            {"in", text(), "An earlier resource, in whose memory this one is placed"},
            {"offset", number(), "Where it starts in that resource"},
            {"driver", one_of(driver_buffer_kinds()), "Makes it a set of the driver's buffers, for 'submit'"},
            {"write_only", flag(), "The CPU never reads these buffers of the driver"}};
    return keys;
}

Keys scene_memory_keys() {
    return select_keys(resource_keys(), {"memory", "flags", "esram"});
}

namespace {

Form listed_numbers() {
    return form::named("numbers", [] { return form::either({form::text(), form::list(listed_numbers())}); });
}

} // namespace

const Keys& fill_kinds() {
    using namespace form;
    static const Keys keys{
        {"random", number(), "Random words below this bound"},
        {"file", text(), "A file of bytes, or for a surface a PNG, JPEG or DDS picture"},
        {"color", color_form(),
         "A surface's red, green, blue and alpha, as expressions over x, y, layer and mip"},
        {"float", text(), "Floats, as an expression over 'index'"},
        {"double", text(), "Doubles, as an expression over 'index'"},
        {"words", listed_numbers(), "A list of 32-bit integers; zeros follow it"},
        {"shorts", listed_numbers(), "A list of 16-bit integers; zeros follow it"},
        {"bytes", listed_numbers(), "A list of 8-bit integers; zeros follow it"},
        {"floats", listed_numbers(), "A list of 32-bit floats; zeros follow it"}};
    return keys;
}

const Keys& fill_options() {
    static const Keys keys{
        {"tolerance", form::number(), "In 'expect': a distance such as 0.001, or a percentage of the value"},
        {"layout", form::one_of(file_layouts()),
         "Whether a surface's file has its tiled bytes, or rows of texels"}};
    return keys;
}

const Keys& extent_keys() {
    static const Keys keys{{"resource", form::text(), "The resource's name", Key::required},
                           {"offset", form::number(), "The first byte; 0 by default"},
                           {"bytes", form::number(), "How many bytes; by default, up to the resource's end"}};
    return keys;
}

} // namespace durango::detail
