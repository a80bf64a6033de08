#include "machine.hpp"

#include <durango/soc/perturbation.hpp>

namespace durango::soak {
namespace {

using Entry = Soc::Entry;

constexpr unsigned initiator_count = 10;
constexpr unsigned copy_rounds = 12;
constexpr std::uint64_t counting_groups = 40;
constexpr std::array<Packet::Opcode, 4> opcodes{Packet::Opcode::dispatch, Packet::Opcode::flush,
                                                Packet::Opcode::dispatch, Packet::Opcode::flush};

Soc::Options options_for(const SocConfig& config, Wiring& wiring) {
    Soc::Options options;
    options.ports = {{Entry::direct, 2}, {Entry::hub, 1}, {Entry::l2, 3}, {Entry::io, 1}};
    for (const unsigned core : {0U, 1U, config.cpu.cores() - 1, config.cpu.cores() - 2}) {
        ++options.ports[{Entry::cpu, core}];
    }
    options.wiring = &wiring;
    return options;
}

} // namespace

SocConfig Machine::random_config(Random random) {
    SocConfig config;
    const auto choose = [&](const char* parameter, const std::vector<const char*>& values) {
        config.set(parameter, values[random.below(values.size())]);
    };
    choose("dram.channels", {"1", "2", "3", "4", "4", "6"});
    choose("dram.page_policy", {"open", "closed"});
    choose("dram.write_policy", {"unified", "watermark"});
    choose("dram.bank_hash", {"true", "false"});
    choose("dram.bus_width", {"4", "8", "8"});
    choose("onion.channels", {"1", "2"});
    choose("esram.channels", {"1", "3", "4"});
    choose("gpu.clock", {"400MHz", "853MHz", "1172MHz"});
    choose("gpu.compute_units", {"1", "2", "5"});
    choose("gpu.tcc.slice_size", {"512", "2KiB", "128KiB"});
    choose("mcd.tlb_entries", {"1", "512"});
    choose("cpu.modules", {"1", "2", "2", "3"});
    choose("cpu.l2.ways", {"1", "2", "16"});
    choose("cpu.l2.size", {"1KiB", "4KiB", "64KiB"});
    choose("cpu.l1.size", {"512", "32KiB"});
    choose("cpu.write_combining_buffers", {"1", "4"});
    choose("gpu.tcc.slices", {"0", "0", "1", "3", "4", "12"});
    choose("esram.clock", {"0", "300MHz", "2GHz"});
    choose("dram.interleave", {"64", "128", "256", "256", "1KiB", "64KiB"});
    choose("dram.data_rate", {"0", "800MT/s", "3200MT/s"});
    choose("dram.read_tokens", {"0", "1", "5"});
    choose("dram.t32aw", {"0", "400"});
    choose("mcd.walk_cache_lines", {"1", "16"});
    choose("mcd.walk_queue_depth", {"1", "128"});
    perturb(config, random.fork("queues"));
    config.validate();
    return config;
}

Machine::Machine(const sc_core::sc_module_name& name, std::uint64_t seed, std::uint64_t transactions,
                 const ViolationHandler& report)
    : sc_module(name), random_(seed), transactions_(transactions), report_(report),
      config_(random_config(random_.fork("config"))), wiring_(report),
      soc_("soc", config_, options_for(config_, wiring_)),
      allocator_(soc_.page_table(),
                 {mebibytes(64), config_.esram.size, config_.dram_channels, config_.dram_interleave}),
      scoreboard_(report), start_(*this, [this] { start_engines(); }) {
    // Agents share a region only if the hardware keeps it coherent among them.
    const AddressRange coherent = region(Location::dram, flags_of(MemoryAccess::cached_coherent));
    const AddressRange cpu_cached = region(Location::dram, flags_of(MemoryAccess::cached_noncoherent));
    PageFlags encrypted;
    encrypted.not_graphics = true;
    const std::vector<AddressRange> past_caches{
        coherent, region(Location::dram, {}), region(Location::dram, encrypted), region(Location::esram, {})};
    const std::vector<AddressRange> in_l2{region(Location::dram, encrypted), region(Location::esram, {}),
                                          region(Location::dram, flags_of(MemoryAccess::cached_coherent))};
    add_initiator(Entry::direct, 0, past_caches);
    add_initiator(Entry::direct, 1, past_caches);
    add_initiator(Entry::hub, 0, past_caches);
    add_initiator(Entry::l2, 0, in_l2);
    add_initiator(Entry::l2, 1, in_l2);
    add_initiator(Entry::io, 0, {coherent, cpu_cached});
    for (const unsigned core : {0U, 1U, config_.cpu.cores() - 1, config_.cpu.cores() - 2}) {
        add_initiator({Entry::cpu, core}, 0,
                      {coherent, cpu_cached, coherent, cpu_cached,
                       region(Location::dram, core == 0 ? encrypted : PageFlags{})});
    }
    back_door_.bind(soc_.port(Entry::l2, 2));
    start_.set(Time{});
}

/// Allocates a range across a page boundary. Small ranges make agents collide, and large ones make caches
/// evict.
AddressRange Machine::region(Location location, const PageFlags& flags) {
    const std::uint64_t size = std::uint64_t{256} << random_.below(7);
    const std::uint64_t middle = allocator_.allocate({location, location}, flags).value + page_size;
    return {middle - size / 2, middle + size / 2};
}

void Machine::add_initiator(Soc::PortKind kind, unsigned port, std::vector<AddressRange> ranges) {
    RandomInitiator::Constraints constraints;
    constraints.seed = random_.next();
    constraints.transactions = transactions_ / initiator_count;
    constraints.ranges = std::move(ranges);
    constraints.bad_address = page_size;
    constraints.outstanding = 1U << random_.below(5);
    constraints.blocking_chance = 0.02;
    constraints.attributes = Attributes{static_cast<AgentId>(initiators_.size()), 0, 0,
                                        static_cast<std::uint8_t>(random_.below(3))};
    RandomInitiator& initiator =
        initiators_.emplace_back(sc_core::sc_gen_unique_name("initiator"), constraints, report_);
    Monitor<>& monitor = monitors_.emplace_back(sc_core::sc_gen_unique_name("monitor"),
                                                std::vector<TransactionListener*>{&scoreboard_});
    initiator.socket.bind(monitor.from_initiator);
    wiring_.bind(monitor.to_target, soc_.port(kind, port));
}

/// Beside the random traffic, a queue counts its threads with atomics, and the DMA engines copy a block back
/// and forth.
void Machine::start_engines() {
    counters_ = region(Location::dram, {});
    Kernel::Access add;
    add.kind = LaneAccess::Kind::atomic;
    add.buffer = 0;
    add.words = {Expression::constant(1)};
    kernel_.code = {{add}};
    kernel_.needs.code_size = measure_code(kernel_.code) + Instruction::short_encoding;
    shader_.emplace(kernel_, region(Location::dram, {}).first,
                    std::vector<BufferBinding>{{counters_.first, word_size, 0}});
    CommandProcessor& processor = soc_.gpu().command_processor();
    const std::uint64_t commands = region(Location::dram, {}).first;
    for (std::size_t index = 0; index < opcodes.size(); ++index) {
        const bool dispatches = opcodes[index] == Packet::Opcode::dispatch;
        const Packet packet{opcodes[index], wave_size, 0, dispatches ? processor.load(*shader_) : 0,
                            dispatches ? counting_groups : 0};
        Transaction& write =
            pool_.make(tlm::TLM_WRITE_COMMAND, commands + index * sizeof(packet), sizeof(packet), {});
        std::memcpy(write.get_data_ptr(), &packet, sizeof(packet));
        back_door_.debug(write);
        write.release();
    }
    processor.queue(0).open({}, *this);
    processor.queue(0).submit(commands, opcodes.size());

    const AddressRange block = region(Location::esram, {});
    const std::uint64_t other =
        allocator_.allocate(Bytes{page_size}, flags_of(MemoryAccess::cached_coherent)).value + 4;
    copies_ = {block, {other, other + block.end - block.first}};
    copy_next(0);
}

void Machine::copy_next(unsigned round) {
    rounds_copied_ = round;
    if (round < copy_rounds) {
        const AddressRange to = copies_[round % 2];
        transfer_ = round % 3 == 0 ? std::make_unique<ByteCopy>(to, round)
                                   : std::make_unique<ByteCopy>(copies_[1 - round % 2].first, to);
        soc_.dma_engine(1 + round % DmaEngine::count)
            .submit({transfer_.get(), {}, [] {}, [this, round] { copy_next(round + 1); }});
    }
}

std::uint32_t Machine::word_at(std::uint64_t address) {
    Transaction& read = pool_.make(tlm::TLM_READ_COMMAND, address, word_size, {});
    back_door_.debug(read);
    std::uint32_t word = 0;
    std::memcpy(&word, read.get_data_ptr(), word_size);
    read.release();
    return word;
}

std::uint64_t Machine::finish() {
    if (packets_ended_ != opcodes.size() || rounds_copied_ != copy_rounds) {
        report_({name(), "deadlock", "the GPU's queue or the DMA engines have not ended"});
    } else if (word_at(counters_.first) != 2 * counting_groups * wave_size ||
               word_at(copies_[1].end - word_size) != (copy_rounds - 1) / 3 * 3) {
        report_({name(), "wrong byte", "the kernel's count or the DMA engines' block is wrong"});
    }
    wiring_.check_finished();
    std::uint64_t completed = 0;
    for (const RandomInitiator& initiator : initiators_) {
        initiator.check_finished();
        completed += initiator.completed();
    }
    return completed;
}

} // namespace durango::soak
