#include <durango/analysis/dram_command_log.hpp>

#include <fmt/format.h>

#include <system_error>

namespace durango::detail {

DramCommandLog::Channel::Channel(Dct& dct, const Dct::Config& config, Format format)
    : dct_(dct), clock_(config.clock), timing_(config.timing), format_(format),
      lines_(std::tmpfile(), std::fclose) {
    if (!lines_) {
        throw std::system_error(errno, std::generic_category(), "a temporary file for DRAM commands");
    }
}

void DramCommandLog::Channel::on_command(const DramCommand& command) {
    last_ = command;
    switch (command.kind) {
    case DramCommand::Kind::activate:
        return put("ACT", 0);
    case DramCommand::Kind::precharge:
        return put("PRE", 0);
    case DramCommand::Kind::precharge_all:
        return put("PREA", 0);
    case DramCommand::Kind::refresh:
        return put(format_ == Format::drampower4 ? "REF" : "REFA", 0);
    case DramCommand::Kind::read:
    case DramCommand::Kind::write:
        return; // `on_burst` follows
    }
}

void DramCommandLog::Channel::on_burst(std::uint32_t column, const std::uint8_t* data, Bytes size) {
    constexpr std::array names{"RD", "RDA", "WR", "WRA"};
    const std::size_t index =
        (last_.kind == DramCommand::Kind::write ? 2U : 0U) + (last_.auto_precharge ? 1U : 0U);
    put(names.at(index), column,
        format_ == Format::drampower4 ? ""
                                      : fmt::format(",0x{:02x}", fmt::join(data, data + size.value, "")));
}

void DramCommandLog::Channel::put(const char* name, std::uint32_t column, std::string_view data) {
    const std::string line =
        format_ == Format::drampower4
            ? fmt::format("{},{},{}\n", last_.cycle.value, name, last_.bank)
            : fmt::format("{},{},0,{},{},{},{}{}\n", last_.cycle.value, name,
                          last_.bank % timing_.bank_groups, last_.bank, last_.row, column, data);
    std::fputs(line.c_str(), lines_.get());
}

void DramCommandLog::Channel::finish(Time end) {
    dct_.catch_up(end);
    // DRAMPower must see the last refresh end.
    const Cycles busy = last_.kind == DramCommand::Kind::refresh ? timing_.trfc : Cycles{1};
    last_ = {{}, std::max(clock_.cycle_at(end), last_.cycle + busy)};
    put("END", 0);
}

void DramCommandLog::finish(Time end) {
    for (Channel& channel : channels_) {
        channel.finish(end);
    }
}

void DramCommandLog::write(std::size_t channel, std::ostream& file) const {
    std::FILE* const lines = channels_.at(channel).lines();
    std::fseek(lines, 0, SEEK_SET);
    std::array<char, BUFSIZ> buffer{};
    while (const std::size_t count = std::fread(buffer.data(), 1, buffer.size(), lines)) {
        file.write(buffer.data(), static_cast<std::streamsize>(count));
    }
    if (std::ferror(lines) != 0) {
        file.setstate(std::ios::badbit);
    }
}

} // namespace durango::detail
