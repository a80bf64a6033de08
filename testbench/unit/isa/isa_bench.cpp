#include "isa_bench.hpp"

#include <durango/isa/descriptors.hpp>
#include <durango/isa/disassembler.hpp>
#include <durango/shader/data_share.hpp>

namespace durango::test {
namespace {

using detail::bit_cast;

constexpr std::uint64_t writable_size = 0x4000, memory_size = 0x5000;
constexpr std::uint64_t instruction_limit = 1000;

Shader::Needs bench_needs() {
    Shader::Needs needs;
    needs.lds = kibibytes(4);
    needs.code_address = IsaBench::code_address;
    return needs;
}

std::uint64_t parse_value(const std::string& text, std::size_t words, std::size_t lane) {
    if (text.find_first_of(".n") != std::string::npos) {
        return words == 1 ? bit_cast<std::uint32_t>(std::strtof(text.c_str(), nullptr))
                          : bit_cast<std::uint64_t>(std::strtod(text.c_str(), nullptr));
    }
    const std::size_t colon = text.find(':');
    const std::uint64_t step =
        colon != std::string::npos ? std::stoull(text.substr(colon + 1), nullptr, 0) : 0;
    const std::uint64_t value = std::stoull(text, nullptr, 0) + lane * step;
    return words == 1 ? static_cast<std::uint32_t>(value) : value;
}

void move_lane(LaneAccess& access, unsigned lane, std::uint64_t offset, std::vector<std::uint8_t>& memory) {
    const unsigned halves = access.pair_distance ? 2 : 1;
    const unsigned size = access.size / halves;
    for (unsigned half = 0; half < halves; ++half) {
        const std::uint64_t at = offset + half * static_cast<std::uint64_t>(access.pair_distance.value_or(0));
        if (at >= memory.size() || memory.size() - at < size) {
            access.unmapped |= LaneMask{1} << lane;
        } else if (access.kind == LaneAccess::Kind::load) {
            std::memcpy(access.data_of(lane) + half * size, &memory[at], size);
        } else if (access.kind == LaneAccess::Kind::store) {
            std::memcpy(&memory[at], access.data_of(lane) + half * size, size);
        } else {
            access.apply_atomic_of(lane, &memory[at]);
        }
    }
}

} // namespace

isa::ComputeRegisters IsaBench::usual_registers() {
    isa::ComputeRegisters registers;
    registers.code_address = code_address;
    registers.rsrc1 = 7 | 5 << 6 | 0xF0 << 12 | 1 << 21 | 1 << 23;
    registers.threads = {wave_size, 1, 1};
    registers.scratch_per_wave = 64 * wave_size;
    registers.scratch_base = memory_address + 4096;
    return registers;
}

IsaBench::IsaBench(MachineCode code, const isa::ComputeRegisters& registers, const WaveIdentity& identity)
    : bytes_(std::move(code)), code_(std::make_shared<isa::Code>([this](auto address, void* data, auto size) {
          const bool is_code = address >= code_address;
          const MachineCode& bytes = is_code ? bytes_ : memories_["mem"];
          std::memcpy(data,
                      &bytes.at(address - (is_code ? code_address : memory_address) + size - 1) - (size - 1),
                      size);
      })),
      shader_(code_, registers, bench_needs(), *this, instruction_limit),
      wave_(static_cast<isa::Wave&>(shader_.start(identity))) {
    memories_["mem"].resize(memory_size);
    memories_["lds"].resize(bench_needs().lds.value);
    memories_["gds"].resize(4096);
    wave_.sgprs[isa::operand_code::m0] = ~0U;
}

void IsaBench::bind_resources() {
    const auto bind = [&](unsigned first, const auto& words) {
        std::copy(words.begin(), words.end(), &wave_.sgprs[first]);
    };
    detail::ImageView view;
    view.surface = &surfaces_.find({8, 4, &find_format("r32ui"), Tiling::thin_2d, 3});
    view.base = memory_address;
    view.mips = 3;
    bind(16, isa::encode_buffer(memory_address, 1024));
    wave_.set_pair(20, memory_address);
    bind(24, isa::encode_image(view));
    bind(32, isa::encode_sampler({}));
    wave_.stage_io = this;
}

std::vector<std::vector<std::uint32_t*>> IsaBench::places_of(const std::string& name) {
    const auto words_from = [](std::uint32_t* first, bool is_wide, std::size_t distance = 1) {
        return is_wide ? std::vector{first, first + distance} : std::vector{first};
    };
    const bool is_wide = std::isupper(name[0]) != 0;
    const std::size_t point = name.find('.');
    std::string stem = name.substr(0, point);
    std::transform(stem.begin(), stem.end(), stem.begin(), [](char letter) { return std::tolower(letter); });
    if (name == "vcc" || name == "exec") {
        return {
            words_from(&wave_.sgprs[name == "vcc" ? isa::operand_code::vcc : isa::operand_code::exec], true)};
    }
    if (name == "m0" || name == "mode") {
        return {{name == "m0" ? &wave_.sgprs[isa::operand_code::m0] : &wave_.mode.bits}};
    }
    if (memories_.count(stem) != 0) {
        std::uint8_t& byte = memories_[stem].at(std::stoul(name.substr(point + 1)));
        return {words_from(reinterpret_cast<std::uint32_t*>(&byte), is_wide)};
    }
    if (std::isdigit(name[1]) == 0) {
        return {{&seen_[name]}};
    }
    const std::size_t index = std::stoul(name.substr(1));
    if (stem[0] == 's') {
        return {words_from(&wave_.sgprs.at(index), is_wide)};
    }
    std::vector<std::vector<std::uint32_t*>> lanes;
    for (std::uint32_t& word : wave_.vgprs.at(index)) {
        lanes.push_back(words_from(&word, is_wide, wave_size));
    }
    return point == std::string::npos ? lanes : decltype(lanes){lanes.at(std::stoul(name.substr(point + 1)))};
}

void IsaBench::set(const std::string& name, const std::string& value) {
    std::size_t lane = 0;
    for (const std::vector<std::uint32_t*>& words : places_of(name)) {
        const std::uint64_t bits = parse_value(value, words.size(), lane++);
        *words.back() = static_cast<std::uint32_t>(bits >> 32);
        *words.front() = static_cast<std::uint32_t>(bits);
    }
}

std::string IsaBench::mismatch(const std::string& name, const std::string& value) {
    std::size_t lane = 0;
    for (const std::vector<std::uint32_t*>& words : places_of(name)) {
        const std::uint64_t bits = isa::join_words(*words.front(), words.size() == 2 ? *words.back() : 0);
        if (bits != parse_value(value, words.size(), lane)) {
            return isa::hexadecimal(bits) + (lane != 0 ? " in lane " + std::to_string(lane) : "");
        }
        ++lane;
    }
    return "";
}

std::vector<Instruction> IsaBench::run(bool delays_results) {
    std::vector<Instruction> instructions;
    std::deque<LaneAccess> in_flight;
    wave_.scc = seen_["scc"] != 0;
    do {
        const Instruction& instruction = instructions.emplace_back(wave_.next());
        note(instruction);
        if (instruction.has_access()) {
            LaneAccess& access = in_flight.emplace_back();
            access.data.fill(0xEE);
            wave_.describe(access);
            perform(instruction.kind, access);
        }
        const bool waits =
            instruction.kind == Instruction::Kind::wait || instruction.kind == Instruction::Kind::end;
        for (; !in_flight.empty() && (waits || !delays_results); in_flight.pop_front()) {
            if (in_flight.front().reads()) {
                wave_.deliver(in_flight.front());
            }
        }
    } while (instructions.back().kind != Instruction::Kind::end);
    seen_["scc"] = wave_.scc ? 1 : 0;
    return instructions;
}

void IsaBench::note(const Instruction& instruction) {
    using Kind = Instruction::Kind;
    const auto count = static_cast<std::uint32_t>(instruction.count);
    seen_["idle"] += instruction.kind == Kind::skipped ? count : 0;
    seen_["barriers"] += instruction.kind == Kind::barrier ? 1 : 0;
    seen_["taken"] += instruction.taken ? 1 : 0;
    seen_["accesses"] += instruction.has_access() ? 1 : 0;
    if (instruction.kind == Kind::wait) {
        seen_["vector_done"] = static_cast<std::uint32_t>(instruction.vector_done);
        seen_["others_left"] = instruction.others_left.value_or(~0U);
    } else if (instruction.kind != Kind::end) {
        seen_["clocks"] += 4 * count * instruction.slowdown;
    }
}

void IsaBench::perform(Instruction::Kind unit, LaneAccess& access) {
    const bool is_share = unit == Instruction::Kind::lds || unit == Instruction::Kind::gds;
    std::vector<std::uint8_t>& memory = memories_[!is_share                        ? "mem"
                                                  : unit == Instruction::Kind::lds ? "lds"
                                                                                   : "gds"];
    seen_["glc"] = access.glc ? 1 : 0;
    seen_["slc"] = access.slc ? 1 : 0;
    seen_["resource"] = access.resource;
    seen_["out_of_range"] += count_lanes(access.out_of_range);
    if (access.request != nullptr) {
        perform_on_image(access);
    } else if (access.kind == LaneAccess::Kind::invalidate) {
        ++seen_[unit == Instruction::Kind::scalar_load ? "scalar_invalidations" : "vector_invalidations"];
    } else if (access.kind > LaneAccess::Kind::atomic) {
        detail::access_share(access, memory);
    } else {
        for_each_lane(access.active, [&](unsigned lane) {
            move_lane(access, lane, access.address[lane] - (is_share ? 0 : memory_address), memory);
        });
    }
}

/// The texture unit has tests of its own. Here every texel is the four words from `mem.0`.
void IsaBench::perform_on_image(LaneAccess& access) {
    const detail::ImageRequest& request = *access.request;
    seen_["operation"] = static_cast<std::uint32_t>(request.operation);
    seen_["compares"] = request.compares ? 1 : 0;
    seen_["gathered"] = request.gathered_channel;
    seen_["x"] = bit_cast<std::uint32_t>(static_cast<float>(request.coordinates[0][0]));
    seen_["y"] = bit_cast<std::uint32_t>(static_cast<float>(request.coordinates[1][0]));
    seen_["x_offset"] = bit_cast<std::uint32_t>(static_cast<float>(request.offsets[0][0]));
    seen_["y_offset"] = bit_cast<std::uint32_t>(static_cast<float>(request.offsets[1][0]));
    seen_["level"] = bit_cast<std::uint32_t>(request.level[0]);
    seen_["next_level"] = bit_cast<std::uint32_t>(request.level[1]);
    seen_["reference"] = bit_cast<std::uint32_t>(request.reference[0]);
    for_each_lane(access.active, [&](unsigned lane) { move_lane(access, lane, 0, memories_["mem"]); });
}

isa::Environment::Region IsaBench::region_at(std::uint64_t address) {
    const std::array<Region, 6> regions{{
        {0, memory_address},
        {memory_address, memory_address + writable_size, true, true, 1},
        {memory_address + writable_size, memory_address + memory_size, true, false, 2},
        {memory_address + memory_size, code_address},
        {code_address, code_address + bytes_.size(), true, false, 3},
        {code_address + bytes_.size(), UINT64_MAX},
    }};
    return *std::find_if(regions.begin(), regions.end() - 1,
                         [&](const Region& region) { return address < region.end; });
}

/// The digits of a parameter are its attribute, its channel, and 1 for P10, 2 for P20 or 3 for P0.
void IsaBench::read_plane(unsigned attribute, unsigned channel, Parameter parameter,
                          isa::Register& values) const {
    values.fill(bit_cast<std::uint32_t>(
        static_cast<float>(100 * attribute + 10 * channel + static_cast<unsigned>(parameter) + 1)));
}

void IsaBench::take(const detail::Export& data) {
    seen_["target"] = data.target;
    seen_["lanes"] = count_lanes(data.lanes);
    seen_["done"] = data.is_last ? 1 : 0;
    seen_["valid_mask"] = data.has_valid_mask ? 1 : 0;
    for (unsigned channel = 0; channel < 4; ++channel) {
        seen_[std::string(1, "xyzw"[channel]) + "_out"] =
            data.channels[channel] != nullptr ? (*data.channels[channel])[0] : ~0U;
    }
}

} // namespace durango::test
