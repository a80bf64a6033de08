/// The part of `ComputeUnit` that sends the waves' accesses to the texture unit, the data shares, the scalar
/// cache and the instruction cache.
#include <durango/shader/compute_unit.hpp>

#include <durango/core/report.hpp>
#include <durango/shader/data_share.hpp>

namespace durango {

/// Issues a vector memory instruction if one is due. Returns when to try again.
Cycles ComputeUnit::feed_texture_unit(Cycles now) {
    while (!waiting_for_ta_.empty() && to_td.free_at() != never) {
        const Cycles from = std::max({now, ta_issue_free_at_, clock_.cycle_at(to_td.free_at())});
        auto chosen = std::find_if(waiting_for_ta_.begin(), waiting_for_ta_.end(),
                                   [from](const Wave* wave) { return wave->ready_at <= from; });
        if (chosen == waiting_for_ta_.end()) {
            chosen = std::min_element(waiting_for_ta_.begin(), waiting_for_ta_.end(),
                                      [](const Wave* a, const Wave* b) { return a->ready_at < b->ready_at; });
        }
        Wave& wave = **chosen;
        if (const Cycles turn = wave.simd->visit_from(std::max(from, wave.ready_at)); turn > now) {
            return turn;
        }
        waiting_for_ta_.erase(chosen);
        statistics_.waiting_to_issue.add(wave.group->who,
                                         wave.stall_until(now, detail::Stall::texture_unit).value);
        Transaction& instruction = describe_access(wave);
        instruction.hop().accepted = clock_.time_of(now);
        wave.accesses.push(&instruction);
        wave.execute(wave.instruction.count, Cycles{simds_per_cu});
        ta_issue_free_at_ = now + Cycles{1};
        to_td.send(instruction, clock_.time_of(now));
        advance(wave);
    }
    return Cycles::max();
}

Transaction& ComputeUnit::describe_access(Wave& wave) {
    Transaction& instruction = instructions_.make_message(wave.group->who);
    auto& access = instruction.extension<LaneAccess>();
    access.clear();
    wave.program->describe(access);
    const bool is_scalar = wave.instruction.kind == Instruction::Kind::scalar_load;
    if (const std::size_t largest = is_scalar ? access.data.size() : LaneAccess::largest_size;
        access.active != 0 && (access.size == 0 || access.size > largest)) {
        detail::report_bad_work(*this, "a wave accesses " + std::to_string(access.size) +
                                           " bytes per lane; expected 1 to " + std::to_string(largest));
        access.active = 0;
        access.size = word_size;
    }
    instruction.attributes().resource = access.resource;
    instruction.attributes().streaming = access.slc;
    instruction.hop().context = &wave;
    return instruction;
}

void ComputeUnit::retire(Transaction& instruction) {
    const auto& access = instruction.extension<LaneAccess>();
    if (access.reads()) {
        static_cast<Wave*>(instruction.hop().context)->program->deliver(access);
    }
    if ((access.out_of_range | access.unmapped) != 0) {
        statistics_.out_of_range.add(instruction.attributes(), count_lanes(access.out_of_range));
        statistics_.unmapped.add(instruction.attributes(), count_lanes(access.unmapped));
    }
    instruction.release();
}

void ComputeUnit::on_vector_response(Transaction& response, Time time) {
    Wave& wave = *static_cast<Wave*>(response.hop().context);
    auto& access = response.extension<LaneAccess>();
    const Attributes& who = response.attributes();
    const std::uint64_t bytes = std::uint64_t{count_lanes(access.active)} * access.bytes_per_lane();
    if (access.reads()) {
        statistics_.traffic.add(who, false, bytes);
    }
    (access.reads() ? statistics_.read_latency : statistics_.write_latency)
        .add(who, time - response.hop().accepted);
    if (access.writes()) {
        statistics_.traffic.add(who, true, bytes);
    }
    access.answered = true;
    while (!wave.accesses.empty() && wave.accesses.front()->extension<LaneAccess>().answered) {
        wave.ended_at(++wave.accesses_ended) = clock_.cycle_at(time);
        retire(*wave.accesses.pop());
    }
    if (wave.state == Wave::State::awaiting_data) {
        prepare(wave);
    }
}

void ComputeUnit::issue_lds(Wave& wave, Cycles now) {
    Transaction& instruction = describe_access(wave);
    auto& access = instruction.extension<LaneAccess>();
    const Attributes& who = wave.group->who;
    detail::access_share(access, wave.group->lds);
    const detail::ShareCost cost = detail::share_cost(access, config_.lds_banks);
    const Cycles start = std::max(now, lds_free_at_);
    lds_free_at_ = start + cost.work + cost.conflicts;
    lds_statistics_.instructions.add(who);
    lds_statistics_.busy.add(who, clock_.time_of(start), clock_.time_of(start + cost.work));
    lds_statistics_.bank_conflict.add(who, clock_.time_of(start + cost.work), clock_.time_of(lds_free_at_));
    wave.lds_end(++wave.lds_issued) = lds_free_at_ + config_.lds_latency;
    retire(instruction);
}

void ComputeUnit::issue_scalar_load(Wave& wave, Cycles now) {
    Transaction& instruction = describe_access(wave);
    const auto& access = instruction.extension<LaneAccess>();
    statistics_.scalar_loads.add(wave.group->who);
    if (access.kind == LaneAccess::Kind::invalidate && scalar_cache_ != nullptr) {
        scalar_cache_->flush();
    }
    if (access.active == 0) {
        retire(instruction);
        return;
    }
    Transaction& read =
        reads_.make(tlm::TLM_READ_COMMAND, access.address[0], access.size, instruction.attributes());
    read.hop().context = &instruction;
    ++wave.others_in_flight;
    to_scalar_cache.send(read, clock_.time_of(now));
}

void ComputeUnit::on_scalar_response(Transaction& response, Time time) {
    Transaction& instruction = *static_cast<Transaction*>(response.hop().context);
    auto& access = instruction.extension<LaneAccess>();
    std::copy_n(response.get_data_ptr(), access.size, access.data_of(0));
    access.unmapped = response.is_response_error() ? 1 : 0;
    statistics_.traffic.add(response.attributes(), false, access.size);
    response.release();
    end_other_access(instruction, time);
}

void ComputeUnit::end_other_access(Transaction& instruction, Time time) {
    Wave& wave = *static_cast<Wave*>(instruction.hop().context);
    retire(instruction);
    --wave.others_in_flight;
    wave.others_end = std::max(wave.others_end, clock_.cycle_at(time));
    if (wave.state == Wave::State::awaiting_data) {
        prepare(wave);
    }
}

/// Whether the wave's next instruction has been fetched. It also prefetches the lines that follow.
bool ComputeUnit::has_code(Wave& wave) {
    const Shader::Needs& needs = *wave.needs;
    const std::uint64_t line = line_of(needs.code_address + wave.instruction.offset);
    if (instruction_cache_ == nullptr || line == wave.code_line) {
        return true;
    }
    const bool is_ready = request_code(line, wave.group->who);
    const std::uint64_t until = std::min(line + line_size * (config_.prefetched_lines + std::uint64_t{1}),
                                         needs.code_address + needs.code_size);
    for (std::uint64_t next = std::max(line + line_size, wave.prefetched_until); next < until;
         next += line_size) {
        request_code(next, wave.group->who);
    }
    wave.prefetched_until = line_of(until + line_size - 1);
    if (is_ready) {
        wave.code_line = line;
    } else {
        wave.state = Wave::State::awaiting_code;
    }
    return is_ready;
}

/// Returns true if the line is in the cache. Otherwise it fetches the line, unless that is under way.
bool ComputeUnit::request_code(std::uint64_t line, const Attributes& who) {
    if (std::find(code_in_flight_.begin(), code_in_flight_.end(), line) != code_in_flight_.end()) {
        return false;
    }
    if (instruction_cache_->has_ready(line)) {
        return true;
    }
    code_in_flight_.push_back(line);
    to_instruction_cache.send(reads_.make(tlm::TLM_READ_COMMAND, line, line_size, who), alarm_.now());
    return false;
}

void ComputeUnit::on_code(Transaction& response, Time time) {
    const std::uint64_t line = response.line();
    response.release();
    code_in_flight_.erase(std::find(code_in_flight_.begin(), code_in_flight_.end(), line));
    for (Wave& wave : slots_) {
        if (wave.state == Wave::State::awaiting_code &&
            line_of(wave.needs->code_address + wave.instruction.offset) == line) {
            resume(wave, clock_.cycle_at(time));
        }
    }
}

} // namespace durango
