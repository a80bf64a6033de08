#pragma once

#include <filesystem>
#include <string>

namespace durango::detail {

/// A file that appears whole or not at all. The path `-` is standard output.
class OutputFile {
public:
    /// Throws `InputError` if it cannot be written, so that this is known before a long run.
    explicit OutputFile(std::string path);

    bool is_standard_output() const { return name_ == "-"; }

    /// Throws `InputError` if it fails.
    void write(const std::string& content) const;

private:
    void write_to(const std::filesystem::path& path, const std::string& content) const;

    std::string name_;
    std::filesystem::path target_;
    std::filesystem::path draft_; // empty for a pipe or a device, which cannot be replaced
};

} // namespace durango::detail
