#include <durango/exec/session.hpp>

#include <durango/runtime/layers.hpp>

namespace durango::detail {

using protocol::Done;

Session::Session(const SocConfig& config, const RunSetup& setup, MemoryObjects::TypeChoices types,
                 Recorder* recorder)
    : CommandRunner(config, setup, recorder), memories_(*this, std::move(types)),
      transfers_(*this, memories_), programs_(config.gpu.cu), launcher_(*this, memories_, programs_) {}

void Session::begin(ProgressHandler handler) {
    on_progress = std::move(handler);
    start_sampling();
    advance(nullptr, [] { return true; }); // ends the elaboration
}

protocol::Message Session::answer(protocol::Message request, Holdings& holdings) {
    using Handler = void (Session::*)(protocol::Message&, protocol::Message&, Holdings&);
    static constexpr std::array<Handler, 10> by_kind{
        &Session::reply_to<protocol::Hello>,   &Session::reply_to<protocol::Create>,
        &Session::reply_to<protocol::Release>, &Session::reply_to<protocol::Write>,
        &Session::reply_to<protocol::Read>,    &Session::reply_to<protocol::Copy>,
        &Session::reply_to<protocol::Fill>,    &Session::reply_to<protocol::Build>,
        &Session::reply_to<protocol::Load>,    &Session::reply_to<protocol::Launch>};
    const auto kind = static_cast<std::size_t>(request.take<protocol::Kind>());
    if (kind >= by_kind.size()) {
        throw protocol::ChannelError();
    }
    protocol::Message reply;
    try {
        (this->*by_kind[kind])(request, reply, holdings);
    } catch (const InputError& error) {
        reply.put(std::string(error.what()));
    } catch (const MachineStopped& error) {
        reply.put(std::string(error.what()));
    }
    return reply;
}

template <class Request>
void Session::reply_to(protocol::Message& request, protocol::Message& reply, Holdings& holdings) {
    const auto given = std::exchange(request, {}).take<Request>();
    const typename Request::Reply result = serve(given);
    if constexpr (Request::kind == protocol::Kind::create) {
        holdings.insert(result);
    } else if constexpr (Request::kind == protocol::Kind::release) {
        holdings.erase(given.memory);
    }
    reply.put(std::string());
    reply.put(result);
}

void Session::release_all(const Holdings& holdings) {
    for (const protocol::Id memory : holdings) {
        memories_.release(memory);
    }
}

/// With timing off, the clock only counts commands.
std::uint64_t Session::nanoseconds(Time time) const {
    return is_timed() ? static_cast<std::uint64_t>(std::llround(Resolution::of_kernel().nanoseconds(time)))
                      : commands_;
}

/// `action` gives the command's output, and may narrow its span. One that cannot run fails the run in the
/// end.
template <class Action>
Done Session::timed(Action action) {
    constexpr std::size_t most_faults_kept = 100;
    if (has_stopped()) {
        throw MachineStopped();
    }
    try {
        std::optional<Span> span;
        const Time start = now();
        std::string output = action(span);
        const std::uint64_t first = nanoseconds(span ? span->start : start);
        ++commands_;
        return {first, nanoseconds(span ? span->end : now()), std::move(output)};
    } catch (const InputError& error) {
        if (faults_.size() < most_faults_kept) {
            faults_.push_back({"the program", "opencl", error.what()});
        }
        throw;
    }
}

protocol::DeviceFacts Session::serve(const protocol::Hello& request) {
    constexpr Bytes largest_lds_of_a_group = kibibytes(32); // as AMD's drivers report it
    constexpr std::uint64_t default_largest_group = 256;    // what the compiler assumes
    if (request.driver_version != protocol::version) {
        throw InputError("the OpenCL driver and the program durango are of different versions");
    }
    was_used_ = true;
    const SocConfig& machine = config();
    return {machine.gpu.compute_units,
            static_cast<std::uint32_t>(std::lround(machine.gpu_clock.hertz / 1e6)),
            std::min(machine.title_memory, machine.dram_capacity()).value,
            machine.gpu.tcc.geometry.size.value * machine.tcc_slices(),
            std::min(machine.gpu.cu.lds_size, largest_lds_of_a_group).value,
            printf_buffer_size.value,
            default_largest_group,
            Surface::Description::largest_edge,
            most_layers,
            nanoseconds(now())};
}

protocol::Nothing Session::serve(const protocol::Release& request) {
    memories_.release(request.memory);
    return {};
}

Done Session::serve(const protocol::Write& request) {
    return timed([&](std::optional<Span>& /*span*/) {
        transfers_.write(request);
        return "";
    });
}

Done Session::serve(const protocol::Read& request) {
    return timed([&](std::optional<Span>& /*span*/) { return transfers_.read(request); });
}

Done Session::serve(const protocol::Copy& request) {
    return timed([&](std::optional<Span>& /*span*/) {
        transfers_.copy(request);
        return "";
    });
}

Done Session::serve(const protocol::Fill& request) {
    return timed([&](std::optional<Span>& /*span*/) {
        transfers_.fill(request);
        return "";
    });
}

Done Session::serve(const protocol::Launch& request) {
    return timed([&](std::optional<Span>& span) {
        Launcher::Outcome outcome = launcher_.launch(request);
        span = outcome.span;
        return std::move(outcome.printed);
    });
}

RunResults Session::finish() {
    if (!has_stopped()) {
        end_measurement();
        advance(nullptr, nullptr); // for the checks that need an idle machine
    }
    RunResults found = results();
    found.violations.insert(found.violations.begin(), faults_.begin(), faults_.end());
    if (found.status == RunStatus::passed) {
        found.status = !faults_.empty()                                   ? RunStatus::error
                       : found.hazards.empty() && !found.fails_on_races() ? RunStatus::passed
                                                                          : RunStatus::failed;
    }
    found.unneeded_flushes.clear(); // they are the driver's, so the program cannot remove them
    add_source_text(found.kernels, programs_.sources());
    for (const std::string& name : memories_.unused_choices()) {
        found.warnings.push_back("--memory names " + name +
                                 ", but the program did not create so many buffers");
    }
    return found;
}

} // namespace durango::detail
