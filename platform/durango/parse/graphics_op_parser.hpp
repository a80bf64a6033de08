/// The operations of a kernel that concern images, vertices and pixels.
#pragma once

#include <durango/parse/kernel_arguments.hpp>
#include <durango/parse/kernel_names.hpp>

namespace durango::detail {

class GraphicsOpParser {
public:
    GraphicsOpParser(Kernel& kernel, KernelNames& names, KernelArguments& arguments,
                     const Resources& resources)
        : kernel_(kernel), names_(names), arguments_(arguments), resources_(resources) {}

    /// Reads `sample`, `interpolate`, `export`, `discard`, or a `load` or `store` of a surface without an
    /// `offset`. Returns false for any other operation.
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
    KernelArguments& arguments_;
    const Resources& resources_;
    std::map<unsigned, std::uint64_t> attribute_offsets_; // in the LDS
};

} // namespace durango::detail
