/// Stand between a DMA engine or a traffic generator and its work, and add its accesses to a footprint.
#pragma once

#include <durango/dma/transfer.hpp>
#include <durango/races/footprint.hpp>
#include <durango/stimulus/request_source.hpp>

namespace durango::detail {

class WatchedTransfer final : public Transfer {
public:
    WatchedTransfer(std::unique_ptr<Transfer> transfer, Footprint& footprint)
        : Transfer(transfer->codec), transfer_(std::move(transfer)), footprint_(footprint) {}

    Next next_batch(Parts& reads) override {
        const Next next = transfer_->next_batch(reads);
        error = transfer_->error;
        return next;
    }

    std::uint64_t process(const Parts& read, Parts& writes) override {
        const std::uint64_t work = transfer_->process(read, writes);
        error = transfer_->error;
        add(source, read, AccessType::read);
        add(destination, writes, AccessType::write);
        return work;
    }

private:
    void add(ResourceId resource, const Parts& lines, AccessType kind) {
        FootprintPart* const part =
            lines.empty() ? nullptr : footprint_.part_for(resource, kind, AccessPath::memory);
        for (auto line = lines.begin(); part != nullptr && line != lines.end(); ++line) {
            for_each_run(line->line, line->bytes, [part](AddressRange run) { part->bytes.add(run); });
        }
    }

    std::unique_ptr<Transfer> transfer_;
    Footprint& footprint_;
};

class WatchedSource final : public RequestSource {
public:
    /// `reads` and `writes` may be null.
    WatchedSource(RequestSource& source, FootprintPart* reads, FootprintPart* writes)
        : source_(source), reads_(reads), writes_(writes) {}

    bool next(Request& request) override {
        const bool has_next = source_.next(request);
        if (FootprintPart* const part = request.write ? writes_ : reads_; has_next && part != nullptr) {
            part->bytes.add({request.address, request.address + request.length});
        }
        return has_next;
    }

    double progress() const override { return source_.progress(); }

private:
    RequestSource& source_;
    FootprintPart* reads_;
    FootprintPart* writes_;
};

} // namespace durango::detail
