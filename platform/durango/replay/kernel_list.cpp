#include <durango/replay/kernel_list.hpp>

#include <durango/core/names.hpp>

#include <filesystem>
#include <map>

namespace durango::detail {
namespace {

namespace fs = std::filesystem;

std::unique_ptr<LineReader> open_trace_lines(const std::string& path) {
    return std::make_unique<LineReader>(path, "; a .tracez must be a file as it was written, and no pipe");
}

std::unique_ptr<KernelTrace> open_listed_kernel(const std::string& path, const std::string& place) {
    std::unique_ptr<KernelTrace> packed = open_packed_trace(path);
    return packed ? std::move(packed)
                  : open_text_trace(at_place(place, [&] { return open_trace_lines(path); }));
}

bool holds_one_kernel(const LineReader& lines) {
    std::string_view text = trimmed(lines.preview());
    while (text.substr(0, 1) == "#" && text.find('\n') != std::string_view::npos) {
        text = trimmed(text.substr(text.find('\n')));
    }
    return text.substr(0, 1) == "-";
}

fs::path list_in(const fs::path& folder) {
    fs::path list = folder / "kernelslist.g";
    if (std::error_code error; !fs::exists(list, error)) {
        for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
            // The tracer's own list is `kernelslist`, or `kernelslist_ctx_N` for each context.
            if (entry.path().filename().string().rfind("kernelslist", 0) == 0 &&
                !entry.path().has_extension()) {
                throw InputError(folder.string(), raw_trace_advice);
            }
        }
    }
    return list;
}

} // namespace

KernelList::KernelList(const std::string& path) : only_kernel_(open_packed_trace(path)) {
    if (only_kernel_) {
        return;
    }
    std::error_code error;
    std::unique_ptr<LineReader> lines =
        open_trace_lines(fs::is_directory(path, error) ? list_in(path).string() : path);
    if (holds_one_kernel(*lines)) {
        only_kernel_ = open_text_trace(std::move(lines));
    } else {
        read_list(*lines);
    }
}

void KernelList::read_list(LineReader& lines) {
    std::map<std::string, std::size_t> numbers; // of the streams, in order of appearance
    while (const std::optional<std::string_view> line = lines.next()) {
        if (trimmed(*line).substr(0, 6) != "kernel") {
            continue;
        }
        Entry entry{fs::path(lines.name()).parent_path() / trimmed(*line), lines.place()};
        std::error_code error;
        // A pipe cannot be read twice, so its kernel counts as one of the default stream.
        const std::string stream =
            (fs::is_other(entry.path, error) ? KernelTraceHeader{}
                                             : open_listed_kernel(entry.path, entry.place)->header())
                .stream;
        const std::size_t queue = numbers.try_emplace(stream, numbers.size()).first->second % most_queues;
        queues_.resize(std::max(queues_.size(), queue + 1));
        queues_[queue].push_back(std::move(entry));
    }
    if (numbers.empty()) {
        throw InputError(lines.name(), "there is no kernel in it; expected an Accel-Sim trace: a folder, "
                                       "its kernelslist.g or one kernel's file");
    }
    streams_ = numbers.size();
}

std::unique_ptr<KernelTrace> KernelList::next(std::size_t queue) {
    if (queues_[queue].empty()) {
        return std::move(only_kernel_);
    }
    const Entry entry = std::move(queues_[queue].front());
    queues_[queue].pop_front();
    return open_listed_kernel(entry.path, entry.place);
}

} // namespace durango::detail
