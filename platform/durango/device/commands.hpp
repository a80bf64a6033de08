/// What a `CommandList` holds. Some commands have no public function yet, and only scenarios use them.
#pragma once

#include <durango/command/packet.hpp>
#include <durango/device/command_list.hpp>
#include <durango/display/plane.hpp>
#include <durango/dma/copies.hpp>
#include <durango/runtime/buffer_set.hpp>
#include <durango/runtime/mapping.hpp>
#include <durango/runtime/shader_arguments.hpp>
#include <durango/runtime/texel_rectangle.hpp>
#include <durango/soc/soc.hpp>
#include <durango/stimulus/pattern.hpp>

#include <variant>

namespace durango::detail {

class Footprint;
class GpuQueue;
struct LinkedDraw;

namespace command {

struct Dispatch {
    Program program;
    DispatchSize size;
};

struct Draw {
    std::shared_ptr<const DrawDesc> desc;
    std::shared_ptr<const LinkedDraw> linked; // it points into `desc`
};

/// On a CPU core, it drains the write-combining buffers.
struct Barrier {};

/// Of the GPU's caches, or on a CPU core of the CPU's.
struct Flush {
    std::optional<Buffer> buffer; // none for everything
    /// The images that are now at another address than the one they were created at.
    std::map<ResourceId, Buffer> moved = {};
};

struct MapEsram {
    Buffer buffer;
    bool maps;
};

struct MapPages {
    Buffer part;
    Location location;
};

struct Signal {
    Fence fence;
    std::uint32_t value;
};

struct Wait {
    Fence fence;
    std::uint32_t value;
};

/// The two have the same size.
struct Copy {
    Buffer from;
    Buffer to;
};

struct Fill {
    Buffer buffer;
    std::uint32_t word;
};

struct Transcode {
    Transfer::Codec codec;
    Buffer from;
    Buffer to;
    std::string description; // of the step and its source, for an error
};

/// At least one of the two buffers is an image.
struct CopyRectangles {
    std::optional<Buffer> from; // none to fill them with `color`
    Buffer to;
    std::vector<TexelRectangle> rectangles;
    Color color;
};

struct Traffic {
    Buffer buffer;
    Pattern pattern; // its base is an offset in the buffer
    Soc::Entry entry;
    std::optional<Bandwidth> rate;
    std::optional<unsigned> outstanding;
    std::uint32_t value;
    std::optional<std::uint32_t> expected;
};

struct Read {
    Buffer buffer;
    std::optional<std::uint32_t> expected;
};

struct Map {
    Buffer buffer;
    Usage usage;
    MapRequest request;
};

struct Unmap {
    Buffer buffer;
};

/// A CPU core writes packets into a command buffer and submits them.
struct SubmitPackets {
    GpuQueue* queue;
    std::vector<Packet> packets; // from the queue's `record`
    BufferSet* commands;
    ResourceId commands_resource;
    BufferSet* vertices; // or null
    Bytes next_vertex_size;
};

struct Flip {
    struct Change {
        unsigned plane;
        std::optional<std::array<Buffer, 2>> eyes; // none turns the plane off
        std::optional<Plane::Window> window;
        float opacity;
        bool uses_alpha;
    };

    std::vector<Change> changes;
};

struct ScanOut {
    std::uint64_t frames;
};

} // namespace command

/// Where a command comes from, for messages and metrics. The text outlives the command.
struct CommandOrigin {
    std::string_view place; // FILE:LINE, or else the queue's name
    std::string_view name;
    StepId account = 0;             // the step that its requests are counted for
    Footprint* footprint = nullptr; // until the command ends, if races are looked for
};

struct Command {
    using Action =
        std::variant<command::Dispatch, command::Draw, command::Barrier, command::Flush, command::MapEsram,
                     command::MapPages, command::Signal, command::Wait, command::Copy, command::Fill,
                     command::Transcode, command::CopyRectangles, command::Traffic, command::Read,
                     command::Map, command::Unmap, command::SubmitPackets, command::Flip, command::ScanOut>;

    Action action;
    std::string label;
    CommandOrigin origin = {};
};

struct CommandListAccess {
    static std::vector<Command>& commands_of(CommandList& list) { return list.commands_; }

    static CommandList& append(CommandList& list, Command::Action action) {
        list.commands_.push_back({std::move(action), list.label_});
        return list;
    }
};

/// The colour targets, and then the depth target.
std::vector<Buffer> targets_of(const DrawDesc& draw);

/// Throws `InputError` if they overlap.
void refuse_overlap(const Buffer& from, const Buffer& to);

} // namespace durango::detail
