/// The driver's part in a draw: it finds the targets, loads the shaders, and knows which targets are
/// compressed.
#pragma once

#include <durango/command/command_processor.hpp>
#include <durango/run/shader_library.hpp>
#include <durango/runtime/jobs.hpp>

namespace durango::detail {

class DrawBuilder {
public:
    DrawBuilder(const Scenario& scenario, TitleMemory& memory, ShaderLibrary& shaders,
                CommandProcessor& processor)
        : scenario_(scenario), memory_(memory), shaders_(shaders), processor_(processor) {}

    /// Returns the draw's handle, and adds what it uses to `job`. Throws `InputError` if its indices are too
    /// few.
    std::uint64_t load(const Draw& draw, const Bindings& bindings, Job& job);
    void unload(std::uint64_t handle);

    /// The draw that has to come before anything but a render back end reads the resource, if one does.
    std::optional<Draw> decompression_of(std::size_t resource, const Bindings& bindings) const;

private:
    struct Compression {
        bool is_compressed = false;
        Color cleared_to{};
    };

    struct Loaded {
        DrawCall call;
        std::shared_ptr<const Geometry> geometry;
        std::unique_ptr<KernelShader> vertex_shader;
        std::unique_ptr<KernelShader> pixel_shader;
    };

    RenderTarget target_for(const Draw& draw, std::size_t resource, const Bindings& bindings, Job& job);

    const Scenario& scenario_;
    TitleMemory& memory_;
    ShaderLibrary& shaders_;
    CommandProcessor& processor_;
    std::map<std::uint64_t, Compression> compression_; // by the target's address, as of the newest draw
    std::map<std::uint64_t, std::unique_ptr<Loaded>> loaded_;
};

} // namespace durango::detail
