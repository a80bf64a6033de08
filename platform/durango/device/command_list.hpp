#pragma once

#include <durango/device/fence.hpp>
#include <durango/device/program.hpp>
#include <durango/links/draw.hpp>

namespace durango {

namespace detail {
struct Command;
struct CommandListAccess;
struct PipelineDraw;
} // namespace detail

struct DrawDesc {
    std::vector<Buffer> colors; ///< images
    std::optional<Buffer> depth = {};
    std::shared_ptr<const Geometry> geometry = {}; ///< by default, one triangle that covers the targets
    RenderState state = {};                        ///< leave `state.colors` and `state.depth` empty
    std::optional<Program> vertex_program = {};    ///< by default, one that loads each of the `vertices`
    std::optional<Program> pixel_program = {};     ///< by default, one that exports `state.color`
    std::optional<Buffer> vertices = {};
    unsigned stride = 32; ///< of the vertices, in bytes
    std::optional<Buffer> indices = {};
    unsigned index_size = 4;
    std::shared_ptr<const detail::PipelineDraw> pipeline = {}; ///< for compiled shaders, clipping and culling
};

/// Commands for one `Queue::submit`. A function throws `InputError`, and adds nothing, if an argument is
/// wrong.
class CommandList {
public:
    CommandList();
    CommandList(const CommandList& other);
    CommandList(CommandList&& other) noexcept;
    CommandList& operator=(CommandList other) noexcept;
    ~CommandList();

    // For GPU queues. Their commands start in order, and overlap unless a barrier or a flush separates them.

    CommandList& dispatch(Program program, Grid grid);
    /// A compiled shader that declares the size of its groups needs no `threads`.
    CommandList& dispatch_3d(Program program, std::array<std::uint32_t, 3> groups,
                             std::optional<std::array<std::uint32_t, 3>> threads = {});
    /// Only for the graphics queue. `state.operation` also selects a clear or a resolve.
    CommandList& draw(DrawDesc draw);
    /// Waits for the queue's earlier commands, then invalidates the L1 caches.
    CommandList& barrier();
    /// A barrier that also writes back and invalidates the L2 and the render back ends' caches: all of them,
    /// or their lines of one buffer. DMA engines, CPUs and the display see what the GPU wrote only after
    /// this.
    CommandList& flush(std::optional<Buffer> buffer = {});
    /// After a barrier, gives a transient resource its ESRAM pages, or takes them back.
    CommandList& map_esram(Buffer buffer);
    CommandList& unmap_esram(Buffer buffer);
    /// After a flush of `part`, which is whole pages of a resource, puts them into `location`, which may be
    /// `unmapped`. Pages that are there already keep their data, and the others read as zeros.
    CommandList& map_pages(Buffer part, Location location);

    // For DMA queues. Each of their commands starts when the one before has ended.

    /// As many bytes as the smaller of the two has.
    CommandList& copy(Buffer from, Buffer to);
    CommandList& fill(Buffer buffer, std::uint32_t word);

    // For both.

    /// Writes `value` when the queue's earlier commands have ended. It flushes nothing.
    CommandList& signal(Fence fence, std::uint32_t value);
    /// Holds the queue's later commands until the fence has at least `value`.
    CommandList& wait(Fence fence, std::uint32_t value);
    /// The list's later commands make up the step `name` in the results. An empty name ends that.
    CommandList& label(std::string name);

private:
    friend struct detail::CommandListAccess;

    std::vector<detail::Command> commands_;
    std::string label_;
};

} // namespace durango
