/// `durango compile`.
#include <durango/cli/commands.hpp>

#include <durango/cli/output_guard.hpp>
#include <durango/core/quantity.hpp>
#include <durango/report/shader_listing.hpp>
#include <durango/run/source_text.hpp>

#include <iostream>

namespace durango::detail {
namespace {

ShaderSource source_in(const Options& options) {
    ShaderSource source{options.run.path};
    source.entry = options.entry ? options.entry->value : "";
    source.options = options.compiler_options;
    if (const std::optional<Setting>& stage = options.stage) {
        source.stage = at_place(stage->place, [&] { return choose("stage", stage->value, stage_names()); });
    }
    return source;
}

unsigned group_size_for(const isa::EntryPoint& entry, const Options& options) {
    constexpr unsigned usual_size = 256;
    if (const auto& size = entry.group_size; size || entry.stage != isa::Stage::compute) {
        return size ? (*size)[0] * (*size)[1] * (*size)[2] : wave_size;
    }
    if (!options.threads) {
        return std::min(usual_size, entry.largest_group);
    }
    return at_place(options.threads->place, [&] {
        const std::uint64_t threads = parse_count(options.threads->value);
        if (threads < 1 || threads > entry.largest_group) {
            throw InputError("it is out of range; expected 1 to " + std::to_string(entry.largest_group));
        }
        return static_cast<unsigned>(threads);
    });
}

} // namespace

ExitStatus compile_shader(const Options& options) {
    const SocConfig config = options.run.config_for();
    OutputGuard guard(options);
    const std::optional<OutputFile> json = guard.open_if(options.json);
    const std::optional<OutputFile> object = guard.open_if(options.out);
    const ShaderSource source = source_in(options);
    const Compiled compiled = compile(source);
    std::cerr << compiled.log;
    const bool lists_all = source.entry.empty() && !compiled.code->entry_points.empty();
    const isa::EntryPoint* chosen = lists_all ? nullptr : &find_entry_point(*compiled.code, source.entry);
    std::vector<ShaderListing> listings;
    for (const isa::EntryPoint& entry : compiled.code->entry_points) {
        if (lists_all || &entry == chosen) {
            listings.emplace_back(*compiled.code, entry, config.gpu.cu, group_size_for(entry, options));
        }
    }
    if (object) {
        if (const std::string language = source.file.extension();
            !equal_ignoring_case(language, ".cl") && !equal_ignoring_case(language, ".s")) {
            throw InputError(options.out->place,
                             "a code object can describe the arguments only of OpenCL C and assembly");
        }
        object->write(compiled.bytes);
    }
    SourceText text;
    for (std::size_t index = 0; index < listings.size() && !object && !(json && json->is_standard_output());
         ++index) {
        std::cout << (index > 0 ? "\n" : "")
                  << listing_text(listings[index], [&](const std::string& file, unsigned line) {
                         return text.line(file, line);
                     });
    }
    if (json) {
        json->write(listing_json(listings));
    }
    return success;
}

} // namespace durango::detail
