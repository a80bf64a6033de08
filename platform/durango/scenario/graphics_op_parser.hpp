/// The operations of a kernel that concern images, vertices and pixels.
#pragma once

#include <durango/scenario/kernel_names.hpp>
#include <durango/scenario/scenario.hpp>

namespace durango::detail {

class GraphicsOpParser {
public:
    GraphicsOpParser(Kernel& kernel, KernelNames& names, const std::vector<Resource>& resources)
        : kernel_(kernel), names_(names), resources_(resources) {}

    static std::vector<std::string> kinds() { return {"sample", "interpolate", "export", "discard"}; }
    /// Also a `load` or `store` of a surface without an `offset`. Returns false if the operation is none of
    /// these.
    bool read(const Field& body, Kernel::Code& code);

private:
    bool is_typed_access(const Field& body) const;
    Kernel::Access read_image_access(const Field& body);
    void read_interpolate(const Field& body, Kernel::Code& code);
    void read_export(const Field& body, Kernel::Code& code);
    std::vector<Expression> read_reals(const Field& field, unsigned least, unsigned most) const;
    std::vector<Expression> read_channels(const Field& field) const;

    Kernel& kernel_;
    KernelNames& names_;
    const std::vector<Resource>& resources_;
    std::map<unsigned, std::uint64_t> attribute_offsets_; // in the LDS
};

} // namespace durango::detail
