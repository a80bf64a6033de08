#include <durango/stimulus/traffic_generator.hpp>

#include <durango/core/later.hpp>
#include <durango/core/parameters.hpp>
#include <durango/memory/word_fill.hpp>

#include <utility>

namespace durango {

using detail::later;
using Role = Cause::Role;

void TrafficGenerator::Config::declare(Parameters& parameters) {
    parameters.add("generator.requests_per_clock", requests_per_clock, {1, 64}, Provenance::assumed,
                   "Requests that a traffic generator can offer in a GPU clock");
    parameters.add("generator.outstanding", outstanding, {1, 65536}, Provenance::assumed,
                   "Requests that a traffic generator keeps in flight, unless a step says otherwise");
}

TrafficGenerator::TrafficGenerator(const sc_core::sc_module_name& name, const Config& config)
    : Block(name), config_(checked(config)), clock_(config.clock),
      slot_time_(clock_.period() / config.requests_per_clock), statistics_("agents." + config.agent, clock_),
      traffic_(statistics_),
      read_latency_(statistics_, "read_latency_ns", "From a read's first offer to its response"),
      write_latency_(statistics_, "write_latency_ns",
                     "From a write's first offer to its response, when it is visible"),
      requests_(statistics_, "requests", "", "Requests answered"),
      errors_(statistics_, "errors", "", "Requests answered with an error, as for an unmapped page"),
      wrong_reads_(statistics_, "wrong_reads", "", "Reads that did not give the expected value"),
      own_limits_(statistics_, "jobs_with_own_limit", "",
                  "Jobs that set their own limit on requests in flight"),
      issuing_(statistics_, "request_rate", Role::window,
               "The generator waits for its next slot to offer in"),
      paced_(statistics_, "paced", Role::window, "The generator waits for its rate, or for a trace's time"),
      no_credit_(statistics_, "outstanding", Role::window,
                 "The generator has its limit of requests in flight, so latency sets the pace"),
      done_(*this, [this] {
          if (job_.on_done) {
              std::exchange(job_.on_done, {})();
          }
      }) {
    port.on_progress([this] { issue(); });
    port.on_response([this](Transaction& response, Time time) { on_response(response, time); });
}

void TrafficGenerator::start(Job job) {
    if (job.source == nullptr) {
        throw InputError("the generator's job has no source");
    }
    if (running_) {
        throw InputError("the generator is still running a job");
    }
    if (job.outstanding == 0U) {
        throw InputError("the job allows 0 outstanding requests; expected at least 1");
    }
    byte_time_ = job.rate ? clock_.resolution().per_byte(*job.rate) : 0;
    job_ = std::move(job);
    own_limits_.add(job_.attributes, job_.outstanding ? 1 : 0);
    running_ = true;
    started_ = last_sent_ = last_response_ = done_.now();
    credits_ = detail::Credits(job_.outstanding.value_or(config_.outstanding));
    rate_allows_at_ = detail::fine(started_);
    slots_.occupy(started_, 0);
    has_next_ = job_.source->next(next_);
    issue();
    finish_if_drained();
}

void TrafficGenerator::stop() {
    has_next_ = false;
    finish_if_drained();
}

[[gnu::flatten]] void TrafficGenerator::issue() {
    while (has_next_ && port.free_at() != never && credits_.available_at() != never) {
        send(issue_time(port.free_at(), credits_.available_at()));
        has_next_ = job_.source->next(next_);
    }
}

Time TrafficGenerator::issue_time(Time port_free, Time credit) {
    // The rate is an average since the start, so a generator that was held up catches up.
    rate_allows_at_ += byte_time_ * next_.length;
    const Time ready = later(port_free, slots_.free_at());
    const Time requested = later(started_ + next_.earliest, last_sent_ + next_.delay);
    const Time due = later(ready, later(detail::whole_ticks(rate_allows_at_), requested));
    const Time time = slots_.occupy(later(due, credit), slot_time_);
    paced_.add(job_.attributes, ready, due);
    no_credit_.add(job_.attributes, due, credit);
    issuing_.add(job_.attributes, time, slots_.free_at());
    return time;
}

void TrafficGenerator::send(Time time) {
    Transaction& request = pool_.make(next_.write ? tlm::TLM_WRITE_COMMAND : tlm::TLM_READ_COMMAND,
                                      next_.address, next_.length, job_.attributes);
    if (next_.write && next_.data != nullptr) {
        std::copy_n(next_.data, next_.length, request.get_data_ptr());
    } else if (next_.write) {
        fill_with_word(request.get_data_ptr(), next_.address, next_.length, job_.value);
    }
    request.hop().note = time.value;
    last_sent_ = time;
    credits_.take();
    ++issued_;
    port.send(request, time);
}

void TrafficGenerator::on_response(Transaction& response, Time time) {
    const Attributes& who = job_.attributes;
    traffic_.add(who, response.is_write(), response.get_data_length());
    requests_.add(who);
    if (response.is_response_error()) {
        errors_.add(who);
    }
    (response.is_read() ? read_latency_ : write_latency_).add(who, time - Time{response.hop().note});
    if (response.is_read() && job_.expected &&
        !holds_word(response.get_data_ptr(), response.get_address(), response.get_data_length(),
                    *job_.expected)) {
        wrong_reads_.add(who);
    }
    if (response.is_read() && job_.copy_offset) {
        write_copy(response, time);
    } else {
        credits_.give(time);
    }
    response.release();
    ++completed_;
    last_response_ = later(last_response_, time);
    if (port.backlog() == 0) { // otherwise the port will report its progress
        issue();
    }
    finish_if_drained();
}

/// The write keeps the read's credit.
void TrafficGenerator::write_copy(const Transaction& read, Time time) {
    Transaction& write = pool_.make(tlm::TLM_WRITE_COMMAND, read.get_address() + *job_.copy_offset,
                                    read.get_data_length(), job_.attributes);
    write.attributes().resource = job_.copy_resource;
    std::copy_n(read.get_data_ptr(), read.get_data_length(), write.get_data_ptr());
    write.hop().note = time.value;
    ++issued_;
    port.send(write, time);
}

void TrafficGenerator::finish_if_drained() {
    if (running_ && !has_next_ && completed_ == issued_) {
        running_ = false;
        done_.set(last_response_);
    }
}

} // namespace durango
