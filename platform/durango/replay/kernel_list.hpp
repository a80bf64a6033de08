/// The kernels of a folder, of its `kernelslist.g`, or of one kernel's file, sorted by stream onto the GPU's
/// queues. Every failure is an `InputError`.
#pragma once

#include <durango/replay/kernel_trace.hpp>

#include <deque>

namespace durango::detail {

class KernelList {
public:
    /// Streams beyond this many share queues.
    static constexpr std::size_t most_queues = 16;

    /// Reads the header of each kernel.
    explicit KernelList(const std::string& path);

    std::size_t streams() const { return streams_; }
    std::size_t queues() const { return queues_.size(); }

    /// Null after the queue's last.
    std::unique_ptr<KernelTrace> next(std::size_t queue);

private:
    struct Entry {
        std::string path;
        std::string place; // in the list
    };

    void read_list(LineReader& lines);

    std::unique_ptr<KernelTrace> only_kernel_;
    std::vector<std::deque<Entry>> queues_{1};
    std::size_t streams_ = 1;
};

} // namespace durango::detail
