/// What every block offers to the platform around it: a fast mode to boot in, and its metrics.
#pragma once

#include <durango/core/measure.hpp>

#include <map>
#include <systemc>

namespace durango {

enum class Mode {
    timed,
    /// Memory sockets serve every transport call at once, through the debug path, and grant DMI. Nothing is
    /// timed, cached, counted or observed.
    fast,
};

/// By name, as `durango metrics` lists them. An undefined one is NaN.
using Metrics = std::map<std::string, double>;

class AnyBlock : public sc_core::sc_module {
public:
    /// Also of the blocks inside. Nothing may be in flight. Fast mode flushes the caches; timed mode revokes
    /// DMI.
    void set_mode(Mode mode);
    /// Writes back and drops what its caches hold, in no time. Nothing may be in flight.
    virtual void flush();

    /// Counts and rates start again from now.
    void reset_stats();
    Metrics metrics() const;
    virtual StatisticsList all_statistics() const = 0;

protected:
    explicit AnyBlock(const sc_core::sc_module_name& name) : sc_module(name) {}

private:
    Time counting_since_;
};

/// `Self` has a function `statistics`, which gives one `Statistics` or a list of them.
template <class Self>
class Block : public AnyBlock {
protected:
    explicit Block(const sc_core::sc_module_name& name) : AnyBlock(name) {}

private:
    static StatisticsList as_list(const Statistics& one) { return {&one}; }
    static StatisticsList as_list(StatisticsList list) { return list; }
    StatisticsList all_statistics() const final {
        return as_list(static_cast<const Self&>(*this).statistics());
    }
};

namespace detail {

template <class Parts>
StatisticsList statistics_of(const Parts& parts) {
    StatisticsList all;
    for (const auto& part : parts) {
        all.push_back(&part.statistics());
    }
    return all;
}

} // namespace detail
} // namespace durango
