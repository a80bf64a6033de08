/// One of the parsers that turn a scenario's YAML into `ScenarioData`. `scenario_parser.hpp` is their entry
/// point.
#pragma once

#include <durango/parse/kernel_arguments.hpp>
#include <durango/parse/kernel_names.hpp>

namespace durango::detail {

/// Reads those operations of one kernel that reach memory, and appends what they compile to.
class AccessParser {
public:
    /// The kernel's declared SGPRs and LDS must be set first, since `constant` operations add to them.
    AccessParser(Kernel& kernel, KernelNames& names, KernelArguments& arguments, const Resources& resources)
        : kernel_(kernel), names_(names), arguments_(arguments), resources_(resources) {}

    void read(const Field& body, Kernel::Code& code);

    /// What has to run before the kernel's own code.
    Kernel::Code prologue() const;

private:
    Kernel::Access read_buffer_access(const Field& body);
    Kernel::Access read_share_access(const Field& body);
    Kernel::Access complete(Kernel::Access access, const Fields& fields);
    void read_constant_fetch(const Field& body, Kernel::Code& code);
    void preload(const Fields& fields, const Resource& resource, const Kernel::Access& access,
                 Kernel::Code& code);
    std::uint64_t cache_in_lds(const Field& where, std::size_t resource);
    void read_spill(const Field& body, Kernel::Code& code);

    Kernel& kernel_;
    KernelNames& names_;
    KernelArguments& arguments_;
    const Resources& resources_;
    std::map<std::size_t, std::uint64_t> lds_copies_; // where each cached resource starts
    Kernel::Code copying_;
    std::optional<Register> scratch_base_;
};

} // namespace durango::detail
