#include <durango/soc/bulk_access.hpp>

namespace durango::detail {

BulkAccess::BulkAccess(const Soc& soc) : soc_(soc) {
    soc.gpu_->list_pages(virtual_pages_);
    soc.cpu_->list_pages(physical_pages_);
    soc.mct_->list_pages(physical_pages_);
}

bool BulkAccess::try_transfer(tlm::tlm_command command, VirtualAddress address, std::uint8_t* data,
                              unsigned length) {
    const Page page = soc_.page_table_.page_of(address);
    const bool uses_hosts_models = soc_.dcts_.empty() || soc_.outside_cpu_probes().is_bound();
    if (uses_hosts_models || page.location != Location::dram || virtual_pages_.has(address.value) ||
        physical_pages_.has(page.base.value)) {
        return false;
    }
    const auto to_dram = route_to_dram(soc_);
    const std::uint64_t first = page.translate(address).value;
    for (unsigned done = 0; done < length;) {
        const unsigned part = std::min(length - done, line_size - offset_in_line(first + done));
        Transaction& line = pool_.make(command, first + done, part, {});
        line.set_data_ptr(data + done);
        to_dram(line);
        line.release();
        done += part;
    }
    return true;
}

std::function<bool(const Transaction&)> BulkAccess::route_to_dram(const Soc& soc) {
    if (soc.dcts_.empty()) {
        return {};
    }
    const Interleave channels(soc.config_.dram_channels, soc.config_.dram_interleave);
    return [&dcts = soc.dcts_, channels](const Transaction& request) {
        return dcts[channels.channel_of(request.get_address())]->debug(request);
    };
}

} // namespace durango::detail
