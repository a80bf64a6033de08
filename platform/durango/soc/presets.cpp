#include <durango/soc/presets.hpp>

#include <durango/soc/soc_config.hpp>

namespace durango {

namespace {

using PresetSettings = decltype(Preset::settings);

/// Channels of 32 bits.
PresetSettings with_gddr5(PresetSettings settings) {
    settings.insert(settings.end(), {{"esram.size", "0"},
                                     {"dram.bus_width", "4"},
                                     {"dram.burst_clocks", "2"},
                                     {"dram.banks", "16"},
                                     {"dram.bank_groups", "4"},
                                     {"dram.row_size", "2 KiB"},
                                     {"dram.tccd", "2"},
                                     {"dram.tccd_in_group", "3"},
                                     {"dram.trtp", "2"},
                                     {"dram.write_head_start", "3"},
                                     {"dram.queue_depth", "64"},
                                     {"dram.high_watermark", "50"},
                                     {"dram.low_watermark", "12"}});
    return settings;
}

/// A graphics card of the console's generation. docs/presets.md gives each value's source.
PresetSettings board(PresetSettings data_sheet) {
    // The timings are those of a part for 6 Gb/s; `dram.data_rate` converts them.
    data_sheet.insert(data_sheet.end(), {{"dram.clock", "1500 MHz"},
                                         {"dram.cl", "18"},
                                         {"dram.cwl", "5"},
                                         {"dram.trcd", "18"},
                                         {"dram.trp", "18"},
                                         {"dram.tras", "42"},
                                         {"dram.trc", "60"},
                                         {"dram.twtr", "8"},
                                         {"dram.twr", "18"},
                                         {"dram.trrd", "9"},
                                         {"dram.tfaw", "35"},
                                         {"dram.t32aw", "276"},
                                         {"dram.trfc", "74"},
                                         {"dram.trefi", "3800"},
                                         {"dram.title_memory", "4 TiB"},
                                         {"dram.cipher_latency", "0"},
                                         {"dram.read_tokens", "0"}});
    return with_gddr5(std::move(data_sheet));
}

PresetSettings hawaii(const char* clock, const char* data_rate, const char* rows) {
    return board({{"gpu.clock", clock},
                  {"gpu.compute_units", "44"},
                  {"gpu.shader_engines", "4"},
                  {"gpu.render_backends", "16"},
                  {"gpu.cp.wave_interval", "1"},
                  {"gpu.cu.double_slowdown", "8"},
                  {"gpu.cu.product_slowdown", "2"},
                  {"gpu.tcc.slice_size", "64 KiB"},
                  {"dram.channels", "16"},
                  {"dram.rows", rows},
                  {"dram.data_rate", data_rate}});
}

} // namespace

SocConfig Preset::config() const {
    SocConfig config;
    for (const auto& [parameter, value] : settings) {
        config.set(parameter, value);
    }
    return config;
}

const std::vector<Preset>& presets() {
    static const std::vector<Preset> all{
        {"xbox-one", "The console of 2013: four channels of DDR3-2133 and 32 MiB of ESRAM", {}},
        {"xbox-one-s",
         "The console of 2016: the GPU and ESRAM at 914 MHz. Extrapolated",
         {{"gpu.clock", "914 MHz"}}},
        {"xbox-one-x",
         "The console of 2017: 40 CUs and twelve channels of GDDR5, without ESRAM. Extrapolated",
         with_gddr5({{"gpu.clock", "1172 MHz"},
                     {"gpu.compute_units", "40"},
                     {"gpu.render_backends", "8"},
                     {"gpu.tcc.slice_size", "170.5 KiB"},
                     {"cpu.clock", "2.3 GHz"},
                     {"dram.channels", "12"},
                     {"dram.clock", "1700 MHz"},
                     {"dram.cl", "21"},
                     {"dram.cwl", "6"},
                     {"dram.trcd", "21"},
                     {"dram.trp", "21"},
                     {"dram.tras", "49"},
                     {"dram.trc", "70"},
                     {"dram.twtr", "9"},
                     {"dram.twr", "21"},
                     {"dram.trrd", "10"},
                     {"dram.tfaw", "41"},
                     {"dram.t32aw", "322"},
                     {"dram.trfc", "84"},
                     {"dram.trefi", "4307"}})},
        {"ps4", "The PlayStation 4: 18 CUs and eight channels of GDDR5, without ESRAM. Extrapolated",
         with_gddr5({{"gpu.clock", "800 MHz"},
                     {"gpu.compute_units", "18"},
                     {"gpu.shader_engines", "2"},
                     {"gpu.render_backends", "8"},
                     {"gpu.tcc.slice_size", "64 KiB"},
                     {"cpu.clock", "1.6 GHz"},
                     {"onion.channel_read_bandwidth", "10 GB/s"},
                     {"dram.channels", "8"},
                     {"dram.clock", "1375 MHz"},
                     {"dram.cl", "17"},
                     {"dram.cwl", "5"},
                     {"dram.trcd", "17"},
                     {"dram.trp", "17"},
                     {"dram.tras", "39"},
                     {"dram.trc", "56"},
                     {"dram.twtr", "7"},
                     {"dram.twr", "17"},
                     {"dram.trrd", "8"},
                     {"dram.tfaw", "32"},
                     {"dram.t32aw", "253"},
                     {"dram.trfc", "68"},
                     {"dram.trefi", "3483"}})},
        {"r7-260x", "The Radeon R7 260X: 14 CUs and four channels of GDDR5",
         board({{"gpu.clock", "1100 MHz"},
                {"gpu.compute_units", "14"},
                {"gpu.shader_engines", "2"},
                {"dram.channels", "4"},
                {"dram.rows", "16384"},
                {"dram.data_rate", "6500 MT/s"}})},
        {"r9-290x", "The Radeon R9 290X: 44 CUs and sixteen channels of GDDR5",
         hawaii("1000 MHz", "5000 MT/s", "8192")},
        {"r9-390x", "The Radeon R9 390X: the 290X with faster clocks and twice the memory",
         hawaii("1050 MHz", "6000 MT/s", "16384")},
        {"reference-dct",
         "One channel of DDR3-2133 with a plain controller, set up as other DRAM simulators can be",
         {{"dram.channels", "1"},
          {"dram.bank_interleave", "8 KiB"},
          {"dram.bank_hash", "false"},
          {"dram.read_tokens", "0"},
          {"dram.write_policy", "unified"},
          {"dram.max_overtakes", "1000000"}}},
    };
    return all;
}

const Preset& find_preset(const std::string& name) {
    Choices<const Preset*> choices;
    for (const Preset& preset : presets()) {
        choices.emplace_back(preset.name, &preset);
    }
    return *detail::choose("preset", name, choices);
}

} // namespace durango
