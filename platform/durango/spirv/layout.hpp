/// Where the parts of a type lie in memory.
#pragma once

#include <durango/spirv/types.hpp>

#include <deque>

namespace durango::detail::spirv {

constexpr unsigned row_bytes = 16;

enum class LayoutRules {
    declared,        ///< the module's decorations
    packed,          ///< each scalar is aligned to its own size: variables, and Direct3D's structured buffers
    constant_buffer, ///< Direct3D's: no vector crosses 16 bytes, and each array element starts on such a row
    record,          ///< between two stages: each scalar or vector starts on such a row
};

struct Layout {
    struct Member {
        unsigned offset;
        const Layout* layout;
    };

    const Type* type = nullptr;
    unsigned size = 0; ///< up to the end of its last part, or to the start of an array without a length
    unsigned alignment = 1;
    const Layout* element = nullptr; ///< of an array, a matrix or a vector
    unsigned stride = 0;             ///< between those elements
    std::vector<Member> members;

    /// Of each part, from `start`.
    std::vector<unsigned> offsets(unsigned start = 0) const;
};

class LayoutTable {
public:
    /// The members named in `placed` keep their declared offsets under all rules.
    LayoutTable(const Module& module, const std::set<std::string>& placed)
        : module_(module), placed_(placed) {}

    const Layout& find(const Type& type, LayoutRules rules) { return find(type, rules, {}); }

private:
    /// A structure's member says this for the matrices in it.
    struct MatrixOrder {
        bool is_row_major = false;
        unsigned stride = 0;
    };

    const Layout& find(const Type& type, LayoutRules rules, MatrixOrder order);
    const Layout& vector_layout(const Type& type, unsigned stride);
    void lay_out_matrix(Layout& layout, LayoutRules rules, MatrixOrder order);
    void lay_out_array(Layout& layout, LayoutRules rules, MatrixOrder order);
    void lay_out_structure(Layout& layout, LayoutRules rules);

    const Module& module_;
    const std::set<std::string>& placed_;
    std::deque<Layout> layouts_;
    std::map<std::tuple<Id, LayoutRules, bool, unsigned>, const Layout*> known_;
};

unsigned round_up(std::uint64_t bytes, unsigned alignment);

} // namespace durango::detail::spirv
