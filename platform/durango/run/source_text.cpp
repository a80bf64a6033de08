#include <durango/run/source_text.hpp>

#include <durango/compile/build_options.hpp>

#include <boost/algorithm/string/split.hpp>

namespace durango::detail {

void SourceText::add(const std::string& file, const std::string& text) {
    boost::split(files_[file], text, [](char letter) { return letter == '\n'; });
}

const std::vector<std::string>& SourceText::lines(const std::string& file) {
    if (files_.count(file) == 0) {
        std::error_code error;
        const bool is_there = std::filesystem::file_size(file, error) <= largest_source.value && !error;
        add(file, is_there ? read_source_text({file}) : "");
    }
    return files_[file];
}

std::string SourceText::line(const std::string& file, unsigned number) {
    const std::vector<std::string>& all = lines(file);
    return number >= 1 && number <= all.size() ? all[number - 1] : "";
}

void add_source_text(std::vector<KernelProfile>& kernels, SourceText sources) {
    for (KernelProfile& kernel : kernels) {
        for (LineProfile& line : kernel.lines) {
            line.text = sources.line(line.file, line.line);
            kernel.sources.try_emplace(line.file, sources.lines(line.file));
        }
    }
}

} // namespace durango::detail
