#include <durango/core/index_set.hpp>

#include <gmock/gmock.h>

namespace durango::test {
namespace {

TEST(IndexSet, MembersAreVisitedInOrderAcrossWords) {
    detail::IndexSet set(193);
    for (const unsigned index : {192U, 64U, 0U, 63U, 5U, 127U, 70U}) {
        set.insert(index);
    }
    set.erase(5);
    set.erase(70);
    std::vector<std::size_t> members;
    set.for_each([&](std::size_t index) { members.push_back(index); });
    EXPECT_THAT(members, testing::ElementsAre(0, 63, 64, 127, 192));
}

} // namespace
} // namespace durango::test
