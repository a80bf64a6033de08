/// Records the commands of every DRAM channel, as a trace that DRAMPower reads. The lines wait in temporary
/// files, so a run's length does not affect memory use.
#pragma once

#include <durango/dram/dct.hpp>

#include <cstdio>
#include <deque>

namespace durango::detail {

class DramCommandLog {
public:
    enum class Format {
        drampower4, // `CYCLE,COMMAND,BANK`
        drampower5, // and later: `CYCLE,COMMAND,RANK,GROUP,BANK,ROW,COLUMN[,DATA]`
    };

    explicit DramCommandLog(Format format) : format_(format) {}

    /// Adds the next channel. Throws `std::system_error` if there can be no temporary file.
    DramCommandListener& add_channel(Dct& dct, const Dct::Config& config) {
        return channels_.emplace_back(dct, config, format_);
    }

    /// Adds the refreshes of idle channels up to the end of the run, and marks that end.
    void finish(Time end);

    /// Sets the stream's state to bad if any line was lost, as on a full disk.
    void write(std::size_t channel, std::ostream& file) const;

private:
    class Channel final : public DramCommandListener {
    public:
        Channel(Dct& dct, const Dct::Config& config, Format format);

        void on_command(const DramCommand& command) override;
        void on_burst(std::uint32_t column, const std::uint8_t* data, Bytes size) override;
        void finish(Time end);
        std::FILE* lines() const { return lines_.get(); }

    private:
        void put(const char* name, std::uint32_t column, std::string_view data = {});

        Dct& dct_;
        Clock clock_;
        DramTiming timing_;
        Format format_;
        DramCommand last_{};
        std::unique_ptr<std::FILE, int (*)(std::FILE*)> lines_;
    };

    Format format_;
    std::deque<Channel> channels_;
};

} // namespace durango::detail
