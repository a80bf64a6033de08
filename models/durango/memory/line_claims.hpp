#pragma once

#include <durango/memory/line_table.hpp>

namespace durango::detail {

/// Per-line locks, which stop accesses to one line from overtaking each other.
/// Accesses of the same kind may be in flight together, unless that kind is `exclusive`.
class LineClaims {
public:
    using Kind = std::uint8_t;
    static constexpr Kind exclusive = 0;

    /// Whether an access must wait. Once one waits, later ones wait too until the line is free, which
    /// prevents starvation.
    bool refuses(std::uint64_t line, Kind kind) {
        Claim* claim = claims_.find(line);
        if (claim == nullptr) {
            return false;
        }
        claim->contended = claim->contended || kind != claim->kind || kind == exclusive;
        return claim->contended;
    }

    void claim(std::uint64_t line, Kind kind) {
        Claim& claim = claims_[line];
        claim.kind = kind;
        ++claim.holders;
    }

    void release(std::uint64_t line) {
        claims_.erase_if(line, [](Claim& claim) { return --claim.holders == 0; });
    }

private:
    struct Claim {
        unsigned holders = 0;
        Kind kind = exclusive;
        bool contended = false;
    };

    LineTable<Claim> claims_;
};

} // namespace durango::detail
