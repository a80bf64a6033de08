#include <durango/parse/source_parser.hpp>

#include <durango/compile/build_options.hpp>
#include <durango/parse/kernel_keys.hpp>
#include <durango/parse/resource_parser.hpp>

namespace durango::detail {
namespace {

ShaderSource read_source(const Fields& fields) {
    const std::filesystem::path folder = std::filesystem::path(fields["source"].scope().file).parent_path();
    ShaderSource source{fields["source"].path()};
    source.entry = fields.parse("entry", [](const std::string& text) { return text; }).value_or("");
    for (const Field& define : fields.entries("defines")) {
        source.defines.emplace_back(define.key(), define.is_null() ? "1" : define.text());
    }
    for (const Field& item : fields.items("options")) {
        const std::string option = item.text();
        const bool follows_flag = !source.options.empty() && source.options.back() == "-I";
        const bool has_folder = option.size() > 2 && option.rfind("-I", 0) == 0;
        source.options.push_back(follows_flag ? (folder / option).string()
                                 : has_folder ? "-I" + (folder / trimmed(option.substr(2))).string()
                                              : option);
    }
    return source;
}

/// A file of OpenCL C compiles to all of its kernels at once.
bool has_code_for(const ShaderSource& source, const NamedKernel& kernel) {
    if (!kernel.compiled || kernel.compiled->entry->stage != source.stage ||
        kernel.compiled->next_stage != source.next_stage) {
        return false;
    }
    const ShaderSource& other = *kernel.source;
    const std::vector<isa::EntryPoint>& entries = kernel.compiled->code->entry_points;
    return other.file == source.file && other.defines == source.defines && other.options == source.options &&
           std::any_of(entries.begin(), entries.end(),
                       [&](const isa::EntryPoint& one) { return one.name == source.entry; });
}

/// Another kernel may have its code already.
CompiledSource compile_kernel(const NamedKernel& kernel, isa::Stage stage, isa::Stage next,
                              const NamedList<NamedKernel>& kernels) {
    ShaderSource source = *kernel.source;
    source.stage = stage;
    source.next_stage = next;
    const auto same = std::find_if(kernels.begin(), kernels.end(),
                                   [&](const NamedKernel& other) { return has_code_for(source, other); });
    return at_place(kernel.place + ": " + kernel.name, [&] {
        const Compiled compiled =
            same != kernels.end() ? Compiled{same->compiled->code, ""} : compile(source);
        return CompiledSource{compiled.code, &find_entry_point(*compiled.code, source.entry), next,
                              compiled.log};
    });
}

/// A kernel with the source of `first`, for a use that differs from that one's.
std::size_t further_use(std::size_t first, isa::Stage stage, isa::Stage next,
                        NamedList<NamedKernel>& kernels) {
    const NamedKernel& kernel = kernels[first];
    const std::string name = kernel.name + "@" + name_of(stage, stage_names()) +
                             (next == isa::Stage::pixel ? "" : "_before_" + name_of(next, stage_names()));
    for (std::size_t index = first; index < kernels.size(); ++index) {
        if (kernels[index].name == name && kernels[index].place == kernel.place && kernels[index].compiled) {
            return index;
        }
    }
    kernels.add({name, kernel.place, {}, {}, kernel.source, compile_kernel(kernel, stage, next, kernels)});
    return kernels.size() - 1;
}

} // namespace

bool has_source(const Field& entry) {
    const std::vector<Field> keys = entry.is_map() ? entry.entries() : std::vector<Field>{};
    return std::any_of(keys.begin(), keys.end(), [](const Field& key) { return key.key() == "source"; });
}

NamedKernel read_source_kernel(const Field& entry) {
    return {entry.key(), entry.place(), {}, {}, read_source(entry.fields(source_kernel_keys()))};
}

std::size_t use_kernel(const Field& name, NamedList<NamedKernel>& kernels, isa::Stage stage,
                       isa::Stage next) {
    std::size_t index = find_named("kernel", name, kernels);
    NamedKernel& kernel = kernels[index];
    if (!kernel.source) {
        return index;
    }
    next = stage == isa::Stage::vertex || stage == isa::Stage::domain ? next : isa::Stage::pixel;
    if (!kernel.compiled) {
        kernel.compiled = compile_kernel(kernel, stage, next, kernels);
    } else if (kernel.compiled->entry->stage != stage || kernel.compiled->next_stage != next) {
        index = further_use(index, stage, next, kernels);
    }
    if (const isa::Stage own = kernels[index].compiled->entry->stage; own != stage) {
        name.fail(in_quotes(name.text()) + " is a " + name_of(own, stage_names()) + " shader; expected a " +
                  name_of(stage, stage_names()) + " shader");
    }
    return index;
}

void check_unused_kernels(NamedList<NamedKernel>& kernels) {
    for (std::size_t index = 0; index < kernels.size(); ++index) {
        NamedKernel& kernel = kernels[index];
        if (!kernel.source || kernel.compiled) {
            continue;
        }
        if (equal_ignoring_case(kernel.source->file.extension().string(), ".hlsl")) {
            at_place(kernel.place + ": " + kernel.name, [&] { read_source_text(*kernel.source); });
        } else {
            kernel.compiled = compile_kernel(kernel, isa::Stage::compute, isa::Stage::pixel, kernels);
        }
    }
}

} // namespace durango::detail
