#include <durango/study/placement.hpp>

#include <algorithm>
#include <numeric>
#include <set>

namespace durango::detail {
namespace {

using Crowd = std::vector<bool>;

/// The largest sets of tenants that live at the same time. Each forms when one of them arrives.
std::vector<Crowd> crowds_of(const std::vector<Tenant>& tenants) {
    std::set<Crowd> all;
    for (const Tenant& newcomer : tenants) {
        for (const auto& arrival : newcomer.lifetimes) {
            Crowd crowd;
            for (const Tenant& tenant : tenants) {
                crowd.push_back(
                    std::any_of(tenant.lifetimes.begin(), tenant.lifetimes.end(), [&](const auto& life) {
                        return life.first <= arrival.first && arrival.first < life.second;
                    }));
            }
            all.insert(crowd);
        }
    }
    std::vector<Crowd> largest;
    std::copy_if(all.begin(), all.end(), std::back_inserter(largest), [&](const Crowd& crowd) {
        return std::none_of(all.begin(), all.end(), [&](const Crowd& other) {
            return other != crowd &&
                   std::equal(crowd.begin(), crowd.end(), other.begin(), std::less_equal<>());
        });
    });
    return largest;
}

struct Bid {
    double price;
    std::size_t tenant;
    std::size_t page;
};

std::vector<Bid> bids_of(const std::vector<Tenant>& tenants, const std::vector<Crowd>& crowds,
                         Packing packing) {
    std::vector<Bid> bids;
    for (std::size_t index = 0; index < tenants.size(); ++index) {
        const std::vector<double>& worth = tenants[index].worth;
        const auto crowds_joined =
            std::count_if(crowds.begin(), crowds.end(), [&](const Crowd& crowd) { return crowd[index]; });
        const double room = static_cast<double>(tenants[index].buffers) * static_cast<double>(crowds_joined);
        const double mean =
            std::accumulate(worth.begin(), worth.end(), 0.0) / static_cast<double>(worth.size());
        for (std::size_t page = 0; crowds_joined > 0 && page < worth.size(); ++page) {
            const double price =
                packing == Packing::in_order ? 1 : (packing == Packing::by_page ? worth[page] : mean) / room;
            if (price > 0) {
                bids.push_back({price, index, page});
            }
        }
    }
    std::stable_sort(bids.begin(), bids.end(),
                     [](const Bid& one, const Bid& other) { return one.price > other.price; });
    return bids;
}

} // namespace

Placement place_tenants(const std::vector<Tenant>& tenants, std::size_t capacity, Packing packing) {
    Placement placement;
    for (const Tenant& tenant : tenants) {
        placement.emplace_back(tenant.worth.size());
    }
    const std::vector<Crowd> crowds = crowds_of(tenants);
    std::vector<std::size_t> taken(crowds.size());
    for (const Bid& bid : bids_of(tenants, crowds, packing)) {
        std::vector<std::size_t> after = taken;
        for (std::size_t crowd = 0; crowd < crowds.size(); ++crowd) {
            after[crowd] += crowds[crowd][bid.tenant] ? tenants[bid.tenant].buffers : 0;
        }
        if (*std::max_element(after.begin(), after.end()) <= capacity) {
            taken = after;
            placement[bid.tenant][bid.page] = true;
        }
    }
    return placement;
}

} // namespace durango::detail
