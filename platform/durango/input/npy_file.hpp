/// NumPy's `.npy` files, for arrays of little-endian numbers in C's order.
#pragma once

#include <cstdint>
#include <iosfwd>
#include <string>
#include <vector>

namespace durango::detail {

struct NumberArray {
    std::string type; ///< NumPy's code without the byte order, such as `f4` or `u1`
    std::vector<std::uint64_t> shape;
    std::string bytes;

    /// As NumPy shows them: `float32`, and `(480, 640)`.
    std::string type_name() const;
    std::string shape_text() const;
};

/// Throws `InputError`.
NumberArray read_npy(const std::string& path);
void write_npy(const NumberArray& array, std::ostream& file);

} // namespace durango::detail
