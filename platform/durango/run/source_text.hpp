/// Finds the text of source lines, for profiles and listings.
#pragma once

#include <durango/results/kernel_profile.hpp>

#include <map>

namespace durango::detail {

class SourceText {
public:
    /// For a source that is no file.
    void add(const std::string& file, const std::string& text);
    /// Empty if the file is not there.
    const std::vector<std::string>& lines(const std::string& file);
    /// Empty if the file or the line is not there, as for a code object that was compiled elsewhere.
    std::string line(const std::string& file, unsigned number);

private:
    std::map<std::string, std::vector<std::string>> files_;
};

void add_source_text(std::vector<KernelProfile>& kernels, SourceText sources = {});

} // namespace durango::detail
