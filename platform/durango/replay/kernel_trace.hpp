/// Accel-Sim's trace of one launch of a CUDA kernel, read a thread block at a time. It is either text
/// (`.traceg`) or packed (`.tracez`). Every failure is an `InputError` with the file and the place in it.
#pragma once

#include <durango/input/line_reader.hpp>
#include <durango/replay/trace_row.hpp>

namespace durango::detail {

/// What to say of a trace that Accel-Sim's post-processor has not sorted into thread blocks.
constexpr const char* raw_trace_advice =
    "this is the tracer's raw output; run Accel-Sim's 'util/tracer_nvbit/tracer_tool/traces-processing/"
    "post-traces-processing' on its 'kernelslist', and replay the 'kernelslist.g' which that writes";

/// `KEY = VALUE`; the value is empty if there is no `=`.
std::pair<std::string_view, std::string_view> split_setting(std::string_view line);

class KernelTrace {
public:
    explicit KernelTrace(std::string file) : file_(std::move(file)) {}
    virtual ~KernelTrace() = default;

    const KernelTraceHeader& header() const { return header_; }
    const std::string& file() const { return file_; }

    /// Call it once for each block of the header. The warps that the file leaves out are empty, and its
    /// missing blocks come last.
    std::vector<WarpTrace> next_block();
    /// Zero until the file has ended.
    std::uint64_t missing_blocks() const { return has_more() ? 0 : header_.blocks - blocks_read_; }

protected:
    /// For a line that starts with `-`. Its errors have no place.
    void read_header_line(std::string_view line);
    void check_header(const std::string& place) const;

private:
    virtual bool has_more() const = 0;
    virtual void read_block(std::vector<WarpTrace>& warps) = 0;
    [[noreturn]] virtual void fail(const std::string& expected) const = 0;

    std::string file_;
    KernelTraceHeader header_;
    std::uint64_t blocks_read_ = 0;
};

std::unique_ptr<KernelTrace> open_text_trace(std::unique_ptr<LineReader> lines);
/// Null unless the path names a regular file with a packed trace.
std::unique_ptr<KernelTrace> open_packed_trace(const std::string& path);

} // namespace durango::detail
