#include <durango/geometry/primitive_assembler.hpp>

#include <gmock/gmock.h>

namespace durango::test {
namespace {

using detail::Topology;
using Primitives = std::vector<std::vector<std::uint64_t>>;

/// The vertices count from 0. The strip restarts after each of `lengths`.
Primitives assembled(Topology topology, const std::vector<unsigned>& lengths) {
    const detail::InputAssembly assembly{topology};
    detail::PrimitiveAssembler assembler(assembly);
    Primitives all;
    const auto keep_if = [&](bool is_complete) {
        if (is_complete) {
            all.emplace_back(assembler.corners().begin(),
                             assembler.corners().begin() + vertices_per_primitive(assembly));
        }
    };
    std::uint64_t vertex = 0;
    for (const unsigned length : lengths) {
        for (unsigned count = 0; count < length; ++count) {
            keep_if(assembler.add(vertex++));
        }
        keep_if(assembler.restart());
    }
    return all;
}

// The expected orders are those of the Vulkan specification, "Primitive Topologies".
TEST(PrimitiveAssembler, ListsDropAnIncompletePrimitive) {
    EXPECT_EQ(assembled(Topology::triangle_list, {8}), (Primitives{{0, 1, 2}, {3, 4, 5}}));
    EXPECT_EQ(assembled(Topology::line_list_adjacency, {9}), (Primitives{{0, 1, 2, 3}, {4, 5, 6, 7}}));
}

TEST(PrimitiveAssembler, StripsAndFansKeepTheirWindingAndRestart) {
    EXPECT_EQ(assembled(Topology::triangle_strip, {5, 2, 4}),
              (Primitives{{0, 1, 2}, {1, 3, 2}, {2, 3, 4}, {7, 8, 9}, {8, 10, 9}}));
    EXPECT_EQ(assembled(Topology::triangle_fan, {4, 3}), (Primitives{{1, 2, 0}, {2, 3, 0}, {5, 6, 4}}));
    EXPECT_EQ(assembled(Topology::line_strip, {3, 2}), (Primitives{{0, 1}, {1, 2}, {3, 4}}));
}

TEST(PrimitiveAssembler, AStripWithAdjacencyTakesItsNeighboursFromTheStripWhereItCan) {
    EXPECT_EQ(assembled(Topology::triangle_strip_adjacency, {7}), (Primitives{{0, 1, 2, 5, 4, 3}}));
    EXPECT_EQ(assembled(Topology::triangle_strip_adjacency, {10}),
              (Primitives{{0, 1, 2, 6, 4, 3}, {2, 5, 6, 8, 4, 0}, {4, 2, 6, 9, 8, 7}}));
}

} // namespace
} // namespace durango::test
