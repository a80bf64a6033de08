#pragma once

#include <durango/core/clock.hpp>
#include <durango/input/line_reader.hpp>
#include <durango/replay/trace_format.hpp>
#include <durango/stimulus/request_source.hpp>

#include <map>

namespace durango::detail {

/// Streams a trace's requests into a target of `capacity` bytes. Times count in `clock`, and instructions in
/// `cpu_clock`.
class TraceSource final : public RequestSource {
public:
    /// Detects the format if none is given. Throws `InputError`.
    TraceSource(const std::string& path, std::optional<TraceFormat> format, const Clock& clock,
                const Clock& cpu_clock, Bytes capacity);

    /// A bad line ends the trace, since an exception cannot pass through the simulation kernel.
    bool next(Request& request) override;

    /// Throws the `InputError` of a bad line, or of a trace that has ended without a request.
    void check() const;

    std::vector<std::string> warnings() const;
    double progress() const override { return lines_.progress(); }

private:
    enum class Warning { wrapped, surplus_data, unknown_command };

    bool read(Request& request);
    void convert(const TraceLine& line, Request& request);
    void set_time(const TraceLine& line, Request& request);
    void warn_once(Warning warning, std::string_view message);

    LineReader lines_;
    TraceFormat format_;
    Clock clock_;
    Cycles last_cycle_;
    Bytes capacity_;
    Cycles delays_; // their sum so far
    std::vector<std::uint8_t> data_;
    Request beyond_the_end_; // what is left of a request that wrapped
    TraceLine line_;         // the last one read
    bool any_request_ = false;
    std::optional<InputError> error_;
    std::map<Warning, std::string> warnings_;
};

} // namespace durango::detail
