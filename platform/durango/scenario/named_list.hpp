#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

namespace durango::detail {

/// Items in order, which can also be found by their `name` in constant time.
template <class Item>
class NamedList {
public:
    void add(Item item) {
        indices_.emplace(item.name, items_.size());
        items_.push_back(std::move(item));
    }

    std::optional<std::size_t> index_of(const std::string& name) const {
        const auto found = indices_.find(name);
        return found != indices_.end() ? std::optional(found->second) : std::nullopt;
    }

    std::vector<std::string> names() const {
        std::vector<std::string> all;
        for (const Item& item : items_) {
            all.push_back(item.name);
        }
        return all;
    }

    const Item& operator[](std::size_t index) const { return items_[index]; }
    /// Its name must stay as it is.
    Item& operator[](std::size_t index) { return items_[index]; }
    std::size_t size() const { return items_.size(); }
    auto begin() const { return items_.begin(); }
    auto end() const { return items_.end(); }

private:
    std::vector<Item> items_;
    std::unordered_map<std::string, std::size_t> indices_;
};

} // namespace durango::detail
