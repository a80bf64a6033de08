/// Reads a user's file. The other files here turn its bytes into lines, YAML trees and typed values.
#pragma once

#include <durango/core/units.hpp>

#include <memory>
#include <string>
#include <vector>

struct archive;
struct gzFile_s;

namespace durango::detail {

constexpr const char* standard_input_name = "<stdin>";

/// A file or a pipe, decompressed if it is compressed. The path `-` is standard input.
/// Every failure is an `InputError` that names it.
class InputFile {
public:
    explicit InputFile(const std::string& path);
    InputFile(const InputFile&) = delete;
    InputFile& operator=(const InputFile&) = delete;

    const std::string& name() const { return name_; }

    /// Returns zero at the end.
    std::size_t read(char* buffer, std::size_t size);

    /// The share of the file that has been read; zero for a pipe.
    double progress() const;

private:
    int zlib_status() const;
    [[noreturn]] void fail() const;

    std::string name_;
    std::unique_ptr<gzFile_s, int (*)(gzFile_s*)> file_;
    std::vector<char> block_;
    std::unique_ptr<archive, int (*)(archive*)> archive_;
    std::uint64_t size_ = 0;
    bool empty_ = false;
};

/// Refuses a file that is larger than `limit`, without reading all of it.
std::string read_whole_file(const std::string& path, Bytes limit);

} // namespace durango::detail
