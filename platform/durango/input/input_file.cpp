#include <durango/input/input_file.hpp>

#include <durango/core/input_error.hpp>
#include <durango/core/quantity.hpp>

#include <archive.h>
#include <unistd.h>
#include <zlib.h>

#include <cstring>
#include <filesystem>

namespace durango::detail {
namespace {

constexpr std::size_t block_size = std::size_t{64} * 1024;

gzFile open_bytes(const std::string& path, const std::string& name) {
    if (std::error_code error; path != "-" && std::filesystem::is_directory(path, error)) {
        throw InputError(name, "is a folder; expected a file");
    }
    gzFile file = path == "-" ? gzdopen(dup(STDIN_FILENO), "rb") : gzopen(path.c_str(), "rbe");
    if (file == nullptr) {
        throw InputError(name, std::string("cannot be read: ") + std::strerror(errno));
    }
    return file;
}

} // namespace

/// zlib reads the file, since libarchive does not check gzip's CRC. It passes any other content on unchanged.
InputFile::InputFile(const std::string& path)
    : name_(path == "-" ? standard_input_name : path), file_(open_bytes(path, name_), gzclose),
      block_(block_size), archive_(archive_read_new(), archive_read_free) {
    std::error_code error;
    size_ = std::filesystem::is_regular_file(path, error) ? std::filesystem::file_size(path, error) : 0;

    archive_read_support_filter_all(archive_.get());
    archive_read_support_format_raw(archive_.get());
    archive_read_support_format_empty(archive_.get());
    const auto read_block = [](archive* /*reader*/, void* self, const void** block) -> la_ssize_t {
        InputFile& file = *static_cast<InputFile*>(self);
        *block = file.block_.data();
        const int count = gzread(file.file_.get(), file.block_.data(), block_size);
        return file.zlib_status() == Z_OK ? count : -1;
    };
    if (archive_read_open(archive_.get(), this, nullptr, read_block, nullptr) != ARCHIVE_OK) {
        fail();
    }
    archive_entry* entry = nullptr;
    const int status = archive_read_next_header(archive_.get(), &entry);
    empty_ = status == ARCHIVE_EOF;
    if ((!empty_ && status != ARCHIVE_OK) || zlib_status() != Z_OK) {
        fail();
    }
}

std::size_t InputFile::read(char* buffer, std::size_t size) {
    const la_ssize_t count = empty_ ? 0 : archive_read_data(archive_.get(), buffer, size);
    if (count < 0 || zlib_status() != Z_OK) {
        fail();
    }
    return static_cast<std::size_t>(count);
}

double InputFile::progress() const {
    return size_ == 0 ? 0 : static_cast<double>(gzoffset(file_.get())) / static_cast<double>(size_);
}

int InputFile::zlib_status() const {
    int status = Z_OK;
    gzerror(file_.get(), &status);
    return status;
}

void InputFile::fail() const {
    int status = Z_OK;
    const std::string_view from_zlib = gzerror(file_.get(), &status); // starts with the path
    const char* const from_libarchive = archive_error_string(archive_.get());
    const std::string cause(status != Z_OK               ? from_zlib.substr(from_zlib.rfind(':') + 2)
                            : from_libarchive != nullptr ? from_libarchive
                                                         : "");
    // libarchive has no code for this, and each of its decoders has its own words.
    const bool is_cut_short = status == Z_BUF_ERROR || cause.empty() ||
                              cause.find("runcated") != std::string::npos ||
                              cause.find("No progress") != std::string::npos;
    throw InputError(name_, "cannot be read: " + (status == Z_ERRNO ? cause
                                                  : is_cut_short    ? "it is cut short"
                                                                    : "it is damaged (" + cause + ")"));
}

std::string read_whole_file(const std::string& path, Bytes limit) {
    InputFile file(path);
    std::string content;
    for (std::size_t count = 1; count > 0;) {
        const std::size_t size = content.size();
        content.resize(size + block_size);
        count = file.read(&content[size], block_size);
        content.resize(size + count);
        if (content.size() > limit.value) {
            throw InputError(file.name(), "is larger than the limit of " + to_text(limit));
        }
    }
    return content;
}

} // namespace durango::detail
