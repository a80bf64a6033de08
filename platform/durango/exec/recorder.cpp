#include <durango/exec/recorder.hpp>

#include <durango/core/quantity.hpp>
#include <durango/exec/step_text.hpp>
#include <durango/input/machine_file.hpp>
#include <durango/input/yaml_tree.hpp>

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>

namespace durango::detail {
namespace {

namespace fs = std::filesystem;

constexpr const char* recording_mark = "# Recorded by durango exec.";
constexpr Bytes longest_recording = mebibytes(16);

std::string scenario_path_in(const fs::path& folder) {
    std::error_code error;
    fs::create_directories(folder, error);
    const bool is_empty = !error && fs::is_empty(folder, error);
    if (error) {
        throw InputError(folder, "cannot be written: " + error.message());
    }
    std::string first_line;
    std::getline(std::ifstream(folder / "scenario.yaml"), first_line);
    if (!is_empty && first_line != recording_mark) {
        throw InputError(folder, "it is not empty; expected a new folder, or an earlier recording");
    }
    return folder / "scenario.yaml";
}

/// A scenario that includes nothing needs no folders.
std::vector<std::string> quoted_options(const std::vector<std::string>& options) {
    std::vector<std::string> quoted;
    for (std::size_t index = 0; index < options.size(); ++index) {
        if (options[index] == "-I") {
            ++index;
        } else if (options[index].rfind("-I", 0) != 0) {
            quoted.push_back(yaml_string(options[index]));
        }
    }
    return quoted;
}

} // namespace

Recorder::Recorder(fs::path folder) : folder_(std::move(folder)), scenario_(scenario_path_in(folder_)) {
    scenario_.write(std::string(recording_mark) + "\n# The program has not ended.\n");
    uploads_.file.open(folder_ / "uploads.bin", std::ios::binary);
    downloads_.file.open(folder_ / "downloads.bin", std::ios::binary);
}

void Recorder::Transcript::seek(std::uint64_t offset) {
    lap += lap + offset < end ? ring->buffer.size().value : 0;
    end = lap + offset;
    file.seekp(static_cast<std::streamoff>(end));
}

void Recorder::Transcript::write(std::string_view data) {
    end += data.size();
    if (!file.write(data.data(), static_cast<std::streamsize>(data.size())).flush()) {
        throw OutputError(ring->name + ".bin", std::strerror(errno));
    }
}

void Recorder::add_staging(const MemoryObject& uploads, const MemoryObject& downloads) {
    uploads_.ring = &uploads;
    downloads_.ring = &downloads;
}

void Recorder::add_upload(std::uint64_t offset, std::string_view data) {
    uploads_.seek(offset);
    uploads_.write(data);
}

void Recorder::begin_download(std::uint64_t offset) {
    downloads_.seek(offset);
}

void Recorder::end_download(std::string_view data) {
    downloads_.write(data);
}

void Recorder::add_memory(const MemoryObject& memory, std::string_view content) {
    std::string keys = fmt::format("size: {}", memory.buffer.size().value);
    if (const Surface* surface = memory.buffer.surface) {
        keys = fmt::format("width: {}, height: {}, layers: {}, format: {}, tiling: {}, compression: false",
                           surface->width(), surface->height(), memory.layers, surface->format().name,
                           surface->description().tiling == Tiling::linear ? "linear" : "2d");
    }
    keys += memory.type.empty() ? "" : ", memory: " + memory.type;
    if (!content.empty()) {
        OutputFile(folder_ / (memory.name + ".bin")).write([&](std::ostream& file) { file << content; });
        keys += ", init: {file: " + memory.name +
                (memory.buffer.surface != nullptr ? ".bin, layout: stored}" : ".bin}");
    }
    resources_[memory.buffer.addresses.first] = {memory.buffer.addresses.end,
                                                 memory.name + ": {" + keys + "}"};
}

std::string Recorder::place_of(const std::string& side, const DmaPiece::End& end) const {
    const std::uint64_t lap = end.memory == uploads_.ring     ? uploads_.lap
                              : end.memory == downloads_.ring ? downloads_.lap
                                                              : 0;
    const bool is_image = end.memory->buffer.surface != nullptr;
    const std::uint64_t start = is_image ? end.layer : lap + end.offset;
    return side + ": " + end.memory->name +
           (start > 0 ? fmt::format(", {}_{}: {}", side, is_image ? "layer" : "offset", start) : "");
}

void Recorder::add_transfer(const std::vector<DmaPiece>& pieces, const std::string& step) {
    std::string steps;
    for (const auto& [from, to, bytes, pixels, word] : pieces) {
        if (from.memory == nullptr) {
            steps += fmt::format("    - fill: {{name: {}, resource: {}, offset: {}, bytes: {}, value: {}}}\n",
                                 step, to.memory->name, to.offset, bytes, word);
            continue;
        }
        steps += fmt::format(
            "    - copy: {{name: {}, {}, {}, {}}}\n", step, place_of("from", from), place_of("to", to),
            pixels ? fmt::format("rectangle: [{}, {}], at: [{}]", fmt::join(from.corner, ", "),
                                 fmt::join(*pixels, ", "), fmt::join(to.corner, ", "))
                   : fmt::format("bytes: {}", bytes));
    }
    add_command(transfer_queue, steps);
}

void Recorder::add_flush(const MemoryObject& memory) {
    add_command(kernel_queue, "    - flush_gpu_caches: {resource: " + memory.name + "}\n");
}

void Recorder::add_launch(const KernelCall& call) {
    add_command(kernel_queue,
                fmt::format("    - dispatch: {{name: {}, kernel: {}, {}}}\n    - barrier\n",
                            yaml_string(call.entry.name), kernel_for(call), dispatch_keys(call)));
}

/// The keys of a kernel, but for its `entry`. Code that needs other files to compile is kept as it ran.
std::string Recorder::source_for(const ExecutableProgram& program) {
    std::string& keys = sources_[&program];
    if (!keys.empty()) {
        return keys;
    }
    const ProgramBinary& binary = program.binary;
    const std::string file =
        fmt::format("program{}.{}", sources_.size() - 1, binary.is_self_contained ? "cl" : "hsaco");
    OutputFile(folder_ / file).write(binary.is_self_contained ? binary.sources.at(0).text : binary.code);
    const std::vector<std::string> options = quoted_options(binary.options);
    keys = "source: " + file +
           (binary.is_self_contained && !options.empty() ? ", options: [" + joined(options) + "]" : "");
    return keys;
}

std::string Recorder::kernel_for(const KernelCall& call) {
    std::string& name = kernels_[&call.entry];
    if (name.empty()) {
        const unsigned number = ++namesakes_[call.entry.name];
        name = yaml_string(call.entry.name + (number > 1 ? fmt::format(" ({})", number) : ""));
        kernel_lines_ += fmt::format("  {}: {{{}, entry: {}}}\n", name, source_for(call.program),
                                     yaml_string(call.entry.name));
    }
    return name;
}

/// Each command starts when the one before has ended, as it did under `exec`.
void Recorder::add_command(const std::string& queue, const std::string& steps) {
    if (queue == pending_queue_ && steps == pending_steps_) {
        ++pending_count_;
        return;
    }
    write_pending_command();
    if (!pending_queue_.empty() && queue != pending_queue_) {
        streams_[pending_queue_] += "    - signal: " + pending_queue_ + "_done\n";
        streams_[queue] += "    - wait: " + pending_queue_ + "_done\n";
    }
    pending_queue_ = queue;
    pending_steps_ = steps;
    pending_count_ = 1;
}

void Recorder::write_pending_command() {
    if (pending_count_ == 0) {
        return;
    }
    std::string& stream = streams_[pending_queue_];
    if (stream.size() > longest_recording.value) {
        throw OutputError(folder_ / "scenario.yaml",
                          "the program has more commands than a scenario can hold");
    }
    const std::string steps = pending_steps_ + (pending_queue_ == kernel_queue ? "    - delay: 0 ns\n" : "");
    stream += pending_count_ == 1
                  ? steps
                  : fmt::format("    - repeat:\n        count: {}\n        steps:\n{}", pending_count_,
                                boost::replace_all_copy(steps, "    - ", "          - "));
    pending_count_ = 0;
}

/// DRAM's banks make times depend on addresses. So resources fill the gaps where the driver had memory of
/// its own, and the two transcripts take whole laps.
std::string Recorder::resource_lines() const {
    std::map<std::uint64_t, ResourceEntry> all = resources_;
    for (const Transcript* transcript : {&uploads_, &downloads_}) {
        const MemoryObject& ring = *transcript->ring;
        all[ring.buffer.addresses.first] = {
            ring.buffer.addresses.end,
            fmt::format("{0}: {{size: {1}, memory: {2}, {3}: {{file: {0}.bin}}}}", ring.name,
                        to_text(Bytes{transcript->lap} + ring.buffer.size()), ring.type,
                        transcript == &uploads_ ? "init" : "expect")};
    }
    std::string lines;
    std::uint64_t next = all.begin()->first - all.begin()->first % gibibytes(1).value;
    unsigned gaps = 0;
    for (const auto& [first, entry] : all) {
        if (first > next) {
            lines += fmt::format("  gap{}: {{size: {}}}\n", gaps++, to_text(Bytes{first - next}));
        }
        lines += "  " + entry.text + "\n";
        next = divide_up(entry.end, page_size) * page_size;
    }
    return lines;
}

void Recorder::finish(const std::string& name, const RunRequest& run, const SocConfig& config) {
    write_pending_command();
    std::string text = fmt::format("{}\nversion: 1\nname: {}\n", recording_mark, yaml_string(name));
    if (run.preset || !run.settings.empty() || run.options.perturb) {
        OutputFile(folder_ / "machine.yaml")
            .write(machine_file_of(run.preset_name_for(), config, {}, run.options.seed));
        text += "platform: {preset: machine.yaml}\n";
    }
    text += run.goal ? "goal: " + yaml_string(run.goal->value) + "\n" : "";
    text += "resources:\n" + resource_lines() + (kernel_lines_.empty() ? "" : "kernels:\n" + kernel_lines_);
    text += streams_.empty() ? "streams:\n  dma1:\n    - delay: 0 ns\n" : "streams:\n";
    for (const auto& [queue, steps] : streams_) {
        text += "  " + queue + ":\n" + steps;
    }
    scenario_.write(text);
    try {
        if (text.size() > longest_recording.value) {
            throw InputError("it is longer than " + to_text(longest_recording));
        }
        parse_yaml(text, "scenario.yaml");
    } catch (const InputError& error) {
        throw OutputError(folder_, std::string("the program has more commands than a scenario can hold: ") +
                                       error.what());
    }
}

} // namespace durango::detail
