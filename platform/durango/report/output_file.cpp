#include <durango/report/output_file.hpp>

#include <durango/core/input_error.hpp>

#include <unistd.h>

#include <cstring>
#include <fstream>
#include <iostream>

namespace durango::detail {

namespace fs = std::filesystem;

OutputFile::OutputFile(std::string path) : name_(std::move(path)), target_(name_) {
    std::error_code error;
    if (is_standard_output() || fs::is_other(target_, error)) {
        return;
    }
    if (fs::is_directory(target_, error) || !target_.has_filename()) {
        throw InputError("'" + name_ + "'", "cannot be written: expected the name of a file");
    }
    if (fs::exists(target_, error)) {
        target_ = fs::canonical(target_); // so that a link is followed, and not replaced
    }
    draft_ = target_.string() + ".part" + std::to_string(getpid());
    write_to(draft_, "");
    fs::remove(draft_);
}

void OutputFile::write(const std::string& content) const {
    if (is_standard_output()) {
        if (!(std::cout << content << std::flush)) {
            throw InputError("standard output", "cannot be written");
        }
    } else if (draft_.empty()) {
        write_to(target_, content);
    } else {
        write_to(draft_, content);
        fs::rename(draft_, target_);
    }
}

void OutputFile::write_to(const fs::path& path, const std::string& content) const {
    std::ofstream file(path, std::ios::binary);
    if (!(file << content << std::flush)) {
        const std::string cause = std::strerror(errno);
        std::error_code ignored;
        fs::remove(draft_, ignored);
        throw InputError(name_, "cannot be written: " + cause);
    }
}

} // namespace durango::detail
