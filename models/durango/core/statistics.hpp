/// A block's metrics. A metric is declared once, as a member with its name, unit and description, and is kept
/// for each agent and step. `measure` in <durango/core/measure.hpp> reads them out.
#pragma once

#include <durango/core/accounts.hpp>
#include <durango/core/clock.hpp>
#include <durango/core/histogram.hpp>

#include <functional>
#include <string>

namespace durango {

class Metric;
class Sample;

/// One published value. An undefined one, such as the mean of nothing, is empty.
struct Reading {
    std::string name;
    std::string unit;
    std::string description;
    std::optional<double> value;
};

/// The metrics of one instance of a block. Instances with the same `group` are reported together.
class Statistics {
public:
    Statistics(std::string group, const Clock& clock) : group_(std::move(group)), clock_(clock) {}
    Statistics(const Statistics&) = delete;
    Statistics& operator=(const Statistics&) = delete;

    const std::string& group() const { return group_; }
    const Clock& clock() const { return clock_; }
    const std::vector<Metric*>& metrics() const { return metrics_; }
    void reset() const;

private:
    friend class Metric;

    std::string group_;
    Clock clock_;
    std::vector<Metric*> metrics_;
};

class Metric {
public:
    Metric(Statistics& owner, const std::string& name, std::string unit, std::string description);
    Metric(const Metric&) = delete;
    Metric& operator=(const Metric&) = delete;
    virtual ~Metric() = default;

    virtual void publish(const Sample& sample, std::vector<Reading>& readings) const = 0;
    virtual void reset() {}

    /// Its index in its owner's metrics, which is the same in every instance of a group.
    std::size_t index() const { return index_; }
    const std::string& full_name() const { return heading_.name; }
    const std::string& description() const { return heading_.description; }

protected:
    Reading reading(std::optional<double> value, const std::string& suffix = "") const;

private:
    Reading heading_;
    std::size_t index_;
};

class Counter : public Metric {
public:
    using Metric::Metric;

    void add(const Attributes& who, std::uint64_t amount = 1) { counts_[who] += amount; }

    std::uint64_t total(const Selection& selection = {}) const;
    void publish(const Sample& sample, std::vector<Reading>& readings) const override;

    void reset() override { counts_ = {}; }

private:
    detail::Accounts<std::uint64_t> counts_;
};

namespace detail {

class ScaledCounters;

/// Counts what never happens in a correct platform. It is published only when it is not zero.
class ErrorCounter : public Counter {
public:
    using Counter::Counter;

    void publish(const Sample& sample, std::vector<Reading>& readings) const override;
};

} // namespace detail

/// Counts the time that a block is busy or stalled for one named reason. The bottleneck report is built from
/// these.
class Cause : public Metric {
public:
    enum class Role {
        busy,         ///< a resource does useful work
        stall,        ///< the block itself causes a stall
        window,       ///< a limit on outstanding requests; the bottleneck only if nothing is saturated
        backpressure, ///< a queue is full because of a block downstream; never the bottleneck
        occupied,     ///< the block waits for work that other blocks do; never the bottleneck
    };

    Cause(Statistics& owner, const std::string& name, Role role, std::string description);

    /// Overlapping intervals count once.
    void add(const Attributes& who, Time from, Time until) {
        if (from < until) {
            spans_[who].cover(from, until);
            overall_.cover(from, until);
        }
    }

    const std::string& name() const { return name_; }
    Role role() const { return role_; }
    Time total(const Selection& selection = {}) const;
    void publish(const Sample& sample, std::vector<Reading>& readings) const override;

    void reset() override {
        spans_ = {};
        overall_ = {};
    }

private:
    friend class detail::ScaledCounters;

    struct Coverage {
        Time total;
        Time end;

        void cover(Time from, Time until) {
            if (until > end) {
                total += until - std::max(from, end);
                end = until;
            }
        }
    };

    /// Adds time that was estimated and has no interval: to one account, or to the total over all accounts.
    void extend(const Attributes& who, Time span) { spans_[who].total += span; }
    void extend(Time span) { overall_.total += span; }

    std::string name_;
    Role role_;
    Coverage overall_;
    detail::Accounts<Coverage> spans_;
};

/// Published as NAME.mean, NAME.p50, NAME.p99 and NAME.max, in nanoseconds.
class Latency : public Metric {
public:
    Latency(Statistics& owner, const std::string& name, std::string description)
        : Metric(owner, name, "ns", std::move(description)) {}

    void add(const Attributes& who, Time latency) { histograms_[who].add(latency.value); }

    void publish(const Sample& sample, std::vector<Reading>& readings) const override;

    void reset() override { histograms_ = {}; }
    detail::Histogram distribution(const Sample& sample) const;

private:
    detail::Accounts<detail::Histogram> histograms_;
};

/// A metric that is calculated from others. A result that is not finite is published as undefined.
class Formula : public Metric {
public:
    using Function = std::function<double(const Sample&)>;

    Formula(Statistics& owner, const std::string& name, std::string unit, std::string description,
            Function function)
        : Metric(owner, name, std::move(unit), std::move(description)), function_(std::move(function)) {}

    void publish(const Sample& sample, std::vector<Reading>& readings) const override;

private:
    Function function_;
};

/// The metrics of all instances of one group, for a selection of requests and a span of time.
class Sample {
public:
    Sample(std::vector<const Statistics*> instances, Selection selection, Time elapsed)
        : instances_(std::move(instances)), selection_(std::move(selection)), elapsed_(elapsed) {}

    /// The counterpart of `metric` in every instance.
    template <class Kind>
    std::vector<const Kind*> each(const Kind& metric) const {
        std::vector<const Kind*> all;
        for (const Statistics* instance : instances_) {
            all.push_back(static_cast<const Kind*>(instance->metrics()[metric.index()]));
        }
        return all;
    }

    double sum(const Counter& counter) const;
    double cycles(const Cause& cause) const;

    /// The part of the elapsed time that a cause takes, on average and in the instance where it is largest.
    double mean_share(const Cause& cause) const;
    double peak_share(const Cause& cause) const;

    double seconds() const { return clock().resolution().seconds(elapsed_); }
    Time elapsed() const { return elapsed_; }
    double instances() const { return static_cast<double>(instances_.size()); }
    const Clock& clock() const { return instances_.front()->clock(); }
    const Selection& selection() const { return selection_; }
    const std::string& group() const { return instances_.front()->group(); }
    const std::vector<Metric*>& metrics() const { return instances_.front()->metrics(); }

private:
    double share(const Cause& cause) const;

    std::vector<const Statistics*> instances_;
    Selection selection_;
    Time elapsed_;
};

} // namespace durango
