#include <durango/replay/trace_source.hpp>

#include <durango/core/line.hpp>
#include <durango/core/quantity.hpp>
#include <durango/input/limits.hpp>

namespace durango::detail {

TraceSource::TraceSource(const std::string& path, std::optional<TraceFormat> format, const Clock& clock,
                         const Clock& cpu_clock, Bytes capacity)
    : lines_(path), format_(format ? *format : detect_trace_format(lines_.preview(), lines_.name())),
      clock_(format_ == TraceFormat::ramulator_cpu ? cpu_clock : clock),
      last_cycle_(clock_.cycle_at(clock_.resolution().time(longest_run))), capacity_(capacity) {}

[[gnu::flatten]] bool TraceSource::next(Request& request) {
    try {
        if (beyond_the_end_.length > 0) {
            request = beyond_the_end_;
        } else if (!read(request)) {
            return false;
        }
    } catch (const InputError& error) {
        error_ = error;
        return false;
    }
    beyond_the_end_.length = 0;
    if (const std::uint64_t room = capacity_.value - request.address; request.length > room) {
        warn_once(Warning::wrapped, "addresses beyond the target wrap around");
        beyond_the_end_ = request;
        beyond_the_end_.address = 0;
        beyond_the_end_.delay = {};
        request.length = static_cast<unsigned>(room);
        beyond_the_end_.length -= request.length;
        beyond_the_end_.data = request.data != nullptr ? request.data + room : nullptr;
    }
    return true;
}

bool TraceSource::read(Request& request) {
    if (line_.written_back) {
        line_.reset(true, *line_.written_back);
        convert(line_, request);
        return true;
    }
    while (const std::optional<std::string_view> text = lines_.next()) {
        try {
            if (parse_trace_line(*text, format_, line_)) {
                convert(line_, request);
                any_request_ = true;
                return true;
            }
        } catch (const InputError& error) {
            throw InputError(lines_.place(), error.what());
        }
    }
    if (!any_request_) {
        throw InputError(lines_.name(), "the trace is empty; expected at least one request");
    }
    return false;
}

void TraceSource::convert(const TraceLine& line, Request& request) {
    const std::uint64_t length = line.length.value_or(line_size);
    if (length == 0 || length > largest_request.value) {
        throw InputError("the length is out of range; expected 1 B to " + to_text(largest_request));
    }
    request.write = line.write;
    request.length = static_cast<unsigned>(length);
    set_time(line, request);
    if (!line.unknown_command.empty()) {
        warn_once(Warning::unknown_command, in_quotes(line.unknown_command) +
                                                " counts as a read, as any unknown command does in DRAMsim3");
    }
    // The tools that these formats come from take a request without a length to mean the line it is in.
    request.address = line.length ? line.address : line_of(line.address);
    if (request.address >= capacity_.value) {
        request.address %= capacity_.value;
        warn_once(Warning::wrapped, "addresses beyond the target wrap around");
    }
    request.data = nullptr;
    if (line.write && !line.data.empty()) {
        data_.resize(length);
        request.data = data_.data();
        if (!decode_trace_data(line.data, data_)) {
            warn_once(Warning::surplus_data, "there is more data than the length; its low bytes are used");
        }
    }
}

void TraceSource::set_time(const TraceLine& line, Request& request) {
    const Cycles cycles{line.cycle};
    if (cycles > last_cycle_ - delays_) {
        throw InputError("the time is out of range; expected at most " + to_text(longest_run));
    }
    if (has_delays(format_)) {
        // A difference of two times, so that rounding errors do not add up.
        request.delay = clock_.time_of(delays_ + cycles) - clock_.time_of(delays_);
        delays_ += cycles;
    } else {
        request.earliest = clock_.time_of(cycles);
    }
}

[[gnu::noinline]] void TraceSource::warn_once(Warning warning, std::string_view message) {
    if (warnings_.count(warning) == 0) {
        warnings_[warning] = lines_.place() + ": " + std::string(message) +
                             (warning == Warning::wrapped ? " at " + to_text(capacity_) : "");
    }
}

void TraceSource::check() const {
    if (error_) {
        throw InputError(*error_);
    }
}

std::vector<std::string> TraceSource::warnings() const {
    std::vector<std::string> all;
    for (const auto& [kind, message] : warnings_) {
        all.push_back(message);
    }
    return all;
}

} // namespace durango::detail
