/// The twelve patterns on which DRAM simulators are compared: 64-byte requests to one channel of 2 GiB.
#pragma once

#include <durango/core/random.hpp>
#include <durango/core/units.hpp>

#include <sstream>
#include <vector>

namespace durango::test {

class DramPattern {
public:
    struct Request {
        bool write;
        std::uint64_t address;
        std::uint64_t cycle = 0;
    };

    explicit DramPattern(std::string name) : name_(std::move(name)) {
        while (name_ == "streams16" && bases_.size() < 16) {
            bases_.push_back(random_line());
        }
    }

    Request next() {
        Request request = make(index_++);
        request.address %= gibibytes(2).value;
        return request;
    }

private:
    std::uint64_t random_line() { return random_.below(1U << 25) * 64; }

    Request make(std::uint64_t index) {
        const std::uint64_t bank = kibibytes(8).value;
        const std::uint64_t quarter = mebibytes(512).value;
        if (name_ == "seq_read" || name_ == "seq_write") {
            return {name_ == "seq_write", index * 64};
        }
        if (name_ == "random_read" || name_ == "random_write" || name_ == "random_mix") {
            const std::uint64_t address = random_line();
            return {name_ == "random_mix" ? random_.below(3) == 0 : name_ == "random_write", address};
        }
        if (name_ == "copy") {
            return {index % 2 == 1, index / 2 * 64 + index % 2 * (2 * quarter + bank)};
        }
        if (name_ == "row_conflict") {
            return {false, index * 8 * bank};
        }
        if (name_ == "streams4" || name_ == "streams4_same_bank") {
            return {false, index % 4 * (quarter + (name_ == "streams4" ? bank : 0)) + index / 4 * 64};
        }
        if (name_ == "streams16") {
            return {false, bases_[index % 16] + index / 16 * 64};
        }
        if (name_ == "chunk256") {
            chunk_ = index % 4 == 0 ? random_.below(1U << 23) * 256 : chunk_;
            return {false, chunk_ + index % 4 * 64};
        }
        if (name_ == "idle") {
            return {false, random_line(), index * 640 / 3};
        }
        throw std::invalid_argument("unknown pattern " + name_);
    }

    std::string name_;
    Random random_{1};
    std::vector<std::uint64_t> bases_;
    std::uint64_t chunk_ = 0;
    std::uint64_t index_ = 0;
};

inline void write_as_stl(std::ostream& trace, const std::string& name, std::uint64_t count) {
    DramPattern pattern(name);
    for (; count > 0; --count) {
        const DramPattern::Request request = pattern.next();
        trace << std::dec << request.cycle << (request.write ? ":\twrite\t0x" : ":\tread\t0x") << std::hex
              << request.address << '\n';
    }
}

inline std::string pattern_as_stl(const std::string& name, std::uint64_t count) {
    std::ostringstream trace;
    write_as_stl(trace, name, count);
    return trace.str();
}

} // namespace durango::test
