/// Turns a `DrawDesc` into the command processor's `DrawCall`, and tracks which render targets are
/// compressed.
#pragma once

#include <durango/command/command_processor.hpp>
#include <durango/device/command_list.hpp>
#include <durango/device/stage_loader.hpp>

namespace durango::detail {

namespace command {
struct Draw;
}

class DrawBuilder {
public:
    DrawBuilder(ResourceTable& resources, ProgramLoader& programs, CommandProcessor& processor)
        : resources_(resources), programs_(programs), processor_(processor), stages_(resources, programs) {}

    /// Checks a draw's buffers and programs, and allocates the metadata and the built-in shaders that it
    /// needs. Throws `InputError`.
    void reserve(const command::Draw& command);
    /// After that, returns the draw's handle, and adds what it uses to `job`.
    std::uint64_t load(const command::Draw& command, Job& job, const KernelLaunch::FaultHandler& on_fault);
    void unload(std::uint64_t handle);

    /// The draw that decompresses an image, if it is compressed. Only a render back end can read it until
    /// then.
    std::optional<command::Draw> decompression_of(const Buffer& image) const;

private:
    struct Compression {
        TargetKey target; // the image that was drawn to last at this address
        bool is_compressed = false;
        Color cleared_to{};
    };

    struct Loaded;

    bool starts_compression(const RenderState& state, const Buffer& image) const;
    std::optional<Program> vertex_program_of(const DrawDesc& draw);
    std::optional<Program> pixel_program_of(const DrawDesc& draw);
    RenderTarget target_for(const RenderState& state, const Buffer& image, Job& job);

    ResourceTable& resources_;
    ProgramLoader& programs_;
    CommandProcessor& processor_;
    StageLoader stages_;
    std::map<std::uint64_t, Compression> compression_; // by the target's address, as of the newest draw
    std::map<std::uint64_t, std::shared_ptr<Loaded>> loaded_;
};

} // namespace durango::detail
