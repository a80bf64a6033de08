#pragma once

#include <durango/core/direct_access.hpp>
#include <durango/core/observer.hpp>
#include <durango/core/transaction.hpp>
#include <durango/memory/storage.hpp>

namespace durango::detail {

/// The storage of a DRAM channel or of ESRAM. It performs reads and writes, and reports them to the observer.
class MemoryArray {
public:
    MemoryArray(Holder holder, unsigned instance) : reporter_(holder, instance) {}

    void observe(Observer* observer) { reporter_.report_to(observer); }

    /// Reads or writes without reporting to the observer. `offset` is where the access starts in this array.
    void debug(const Transaction& access, std::uint64_t offset) {
        if (auto* direct = access.find<DirectAccess>()) {
            direct->byte = storage_.pointer_to(offset);
            direct->clip(offset % Storage::chunk_size,
                         Storage::chunk_size - 1 - offset % Storage::chunk_size);
        } else if (access.is_write()) {
            storage_.write(offset, access.get_data_ptr(), access.data_mask());
        } else {
            storage_.read(offset, access.get_data_ptr(), access.data_mask());
        }
    }

    void access(const Transaction& request, std::uint64_t offset, Time time) {
        debug(request, offset);
        reporter_.report(request.is_write() ? MemoryEvent::Kind::write : MemoryEvent::Kind::read,
                         request.line(), request.line_mask(), time, request.attributes());
    }

    const Storage& storage() const { return storage_; }

private:
    EventReporter reporter_;
    Storage storage_;
};

} // namespace durango::detail
