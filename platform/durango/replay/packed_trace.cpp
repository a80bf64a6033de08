/// A kernel trace as `.tracez`. It holds the text header and a zero byte; a zstd dictionary; each warp's
/// lines in zstd frames; an index of the thread blocks; and the offset of that index. Numbers are
/// little-endian.
#include <durango/replay/kernel_trace.hpp>

#include <durango/core/names.hpp>
#include <durango/core/quantity.hpp>

#include <fmt/core.h>
#include <zstd.h>

#include <array>
#include <filesystem>
#include <fstream>
#include <sstream>

namespace durango::detail {
namespace {

constexpr Bytes longest_packed_header = kibibytes(64);
constexpr Bytes largest_chunk = mebibytes(256);

class PackedTrace final : public KernelTrace {
public:
    PackedTrace(const std::string& path, const std::string& header_text)
        : KernelTrace(path), size_(std::filesystem::file_size(path)), data_(path, std::ios::binary),
          index_(path, std::ios::binary), decoder_(ZSTD_createDCtx(), ZSTD_freeDCtx) {
        std::istringstream lines(header_text);
        std::string line;
        for (unsigned number = 1; std::getline(lines, line); ++number) {
            if (line.rfind('-', 0) == 0) {
                at_place(fmt::format("{}:{}", path, number), [&] { read_header_line(line); });
            }
        }
        check_header(path);

        seek(data_, header_text.size() + 1);
        const auto dictionary_size = read<std::uint32_t>(data_);
        read<std::uint32_t>(data_); // the usual count of lines in a chunk
        const std::string dictionary = read_bytes(dictionary_size);
        check(ZSTD_DCtx_loadDictionary(decoder_.get(), dictionary.data(), dictionary.size()));

        seek(index_, size_ - sizeof(std::uint64_t));
        seek(index_, read<std::uint64_t>(index_));
        blocks_left_ = read<std::uint32_t>(index_);
    }

private:
    bool has_more() const override { return blocks_left_ > 0; }

    void read_block(std::vector<WarpTrace>& warps) override {
        --blocks_left_;
        const auto position = read<std::array<std::uint32_t, 10>>(index_); // all but three are about clusters
        const auto count = read<std::uint32_t>(index_);
        if (count > warps.size()) {
            fail(fmt::format("at most {} warps in a thread block", warps.size()));
        }
        for (unsigned warp = 0; warp < count; ++warp) {
            const std::string place = fmt::format("{}: thread block {},{},{}, warp {}", file(), position[0],
                                                  position[1], position[2], warp);
            read_warp(place, warps[warp]);
        }
    }

    void read_warp(const std::string& place, WarpTrace& warp) {
        const auto counts = read<std::array<std::uint32_t, 2>>(index_); // of lines and of chunks
        seek(data_, read<std::uint64_t>(index_));
        if (read<std::array<std::uint32_t, 2>>(data_) != counts) {
            fail("a warp where the index has one");
        }
        std::uint64_t number = 0;
        for (std::uint32_t chunk = 0; chunk < counts[1]; ++chunk) {
            read<std::uint32_t>(index_); // the chunk's count of lines
            std::istringstream lines(decompress(read_bytes(read<std::uint32_t>(data_))));
            for (std::string line; std::getline(lines, line);) {
                ++number;
                try {
                    parse_trace_row(line, header(), warp);
                } catch (const InputError& error) {
                    throw InputError(fmt::format("{}, instruction {}", place, number), error.what());
                }
            }
        }
        if (number != counts[0]) {
            throw InputError(place, fmt::format("expected {} instructions, got {}", counts[0], number));
        }
    }

    std::string decompress(const std::string& frame) {
        constexpr std::size_t step = 4096;
        std::string text;
        ZSTD_inBuffer input{frame.data(), frame.size(), 0};
        ZSTD_outBuffer output{nullptr, 0, 0};
        for (std::size_t left = 1; left != 0;) {
            if (output.pos < output.size) {
                fail("a whole zstd frame");
            }
            if (text.size() >= largest_chunk.value) {
                fail("a chunk of at most " + to_text(largest_chunk));
            }
            text.resize(std::max(2 * text.size(), step));
            output = {text.data(), text.size(), output.pos};
            left = check(ZSTD_decompressStream(decoder_.get(), &output, &input));
        }
        text.resize(output.pos);
        return text;
    }

    std::size_t check(std::size_t result) const {
        if (ZSTD_isError(result) != 0) {
            fail(fmt::format("zstd data ({})", ZSTD_getErrorName(result)));
        }
        return result;
    }

    void seek(std::ifstream& stream, std::uint64_t offset) const {
        if (offset >= size_) {
            fail("an offset inside the file");
        }
        stream.seekg(static_cast<std::streamoff>(offset));
    }

    template <class Numbers>
    Numbers read(std::ifstream& stream) const {
        Numbers numbers{};
        if (!stream.read(reinterpret_cast<char*>(&numbers), sizeof(numbers))) {
            fail("more bytes");
        }
        return numbers;
    }

    std::string read_bytes(std::uint32_t count) {
        std::string bytes(std::min({std::uint64_t{count}, size_, largest_chunk.value}), '\0');
        if (bytes.size() < count || !data_.read(bytes.data(), count)) {
            fail("more bytes");
        }
        return bytes;
    }

    [[noreturn]] void fail(const std::string& expected) const override {
        throw InputError(file(), "it is damaged or cut short; expected " + expected);
    }

    std::uint64_t size_;
    std::ifstream data_;
    std::ifstream index_;
    std::unique_ptr<ZSTD_DCtx, std::size_t (*)(ZSTD_DCtx*)> decoder_;
    std::uint32_t blocks_left_ = 0;
};

} // namespace

std::unique_ptr<KernelTrace> open_packed_trace(const std::string& path) {
    if (std::error_code error; path == "-" || !std::filesystem::is_regular_file(path, error)) {
        return nullptr;
    }
    std::string start(longest_packed_header.value, '\0');
    std::ifstream file(path, std::ios::binary);
    file.read(start.data(), static_cast<std::streamsize>(start.size()));
    const std::size_t end = start.find('\0');
    if (end >= static_cast<std::size_t>(file.gcount()) || start.find_first_of("-#\n") != 0 ||
        start.rfind("\n-grid dim", end) == std::string::npos) {
        return nullptr;
    }
    return std::make_unique<PackedTrace>(path, start.substr(0, end));
}

} // namespace durango::detail
