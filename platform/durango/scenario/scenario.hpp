/// A scenario as typed values, which `parse/` produces and `run/` plays. Resources and kernels are referred
/// to by index. A `place` is FILE:LINE, for errors that are found later.
#pragma once

#include <durango/compile/compiler.hpp>
#include <durango/hazards/hazard.hpp>
#include <durango/input/limits.hpp>
#include <durango/input/setting.hpp>
#include <durango/memory/page_table.hpp>
#include <durango/runtime/buffer_set.hpp>
#include <durango/runtime/mapping.hpp>
#include <durango/scenario/graphics_steps.hpp>
#include <durango/scenario/named_list.hpp>
#include <durango/scenario/real_expression.hpp>
#include <durango/scenario/step_arguments.hpp>
#include <durango/shader/kernel.hpp>
#include <durango/soc/agents.hpp>
#include <durango/stimulus/pattern.hpp>

#include <map>
#include <optional>
#include <variant>

namespace durango::detail {

struct RandomFill {
    std::uint64_t bound; // every word is below it
};

struct FileFill {
    std::string bytes;     // the rest of the resource is zeros
    std::string path = {}; // empty if no file has just these bytes
};

struct Picture;

/// It has the surface's size and format, and some or all of its mips.
struct PictureFill {
    std::shared_ptr<const Picture> picture;
    std::string path = {};
};

/// The pixels of a surface, in fixed point.
struct ColorFill {
    enum Input : Register { x, y, layer, mip, one, inputs };

    std::array<Expression, 4> channels;
};

/// Floats or doubles. The index counts those.
struct RealFill {
    RealExpression value;
    unsigned size;
};

/// How far a number may be from the one that is expected.
struct Tolerance {
    double distance = 0;
    bool is_relative = false;
};

/// The 32-bit words of a resource. An expression reads the registers below.
using Fill = std::variant<Expression, RandomFill, FileFill, ColorFill, RealFill, PictureFill>;
constexpr Register word_index = 0;
constexpr Register word_offset = 1;

constexpr Bytes largest_resource = gibibytes(256);

struct Resource {
    std::string name;
    std::string place;
    Bytes size;
    PageFlags flags;
    bool has_default_memory = false; // then `driver.default_memory` adds to its flags
    Usage usage = Usage::default_usage;
    std::vector<Location> pages;
    bool is_transient = false; // its ESRAM pages exist only from `map_esram` to `unmap_esram`
    std::optional<Surface::Description> surface;
    unsigned layers = 1;
    bool is_compressible = false;
    Location metadata = Location::dram;
    unsigned buffers = 1;
    std::optional<Extent> placement;
    std::optional<BufferSet::Description> driver;
    std::optional<Fill> init;
    std::optional<Fill> expected; // at the end of the run
    std::optional<Tolerance> tolerance;
    std::vector<std::string> warnings = {};
};

using Resources = NamedList<Resource>;

struct CompiledSource {
    std::shared_ptr<const isa::CodeObject> code;
    const isa::EntryPoint* entry;
    isa::Stage next_stage;
    std::string warnings;
};

struct NamedKernel {
    std::string name;
    std::string place;
    Kernel kernel;
    std::vector<std::size_t> arguments;          // the resource for each of the kernel's `buffers`
    std::optional<ShaderSource> source = {};     // in place of the two above
    std::optional<CompiledSource> compiled = {}; // none for HLSL that no step uses
};

struct Traffic {
    enum class Way { direct, hub, l2 };

    std::size_t resource = 0;
    Pattern pattern; // its base counts from the resource's start
    Way way = Way::direct;
    std::optional<Bandwidth> rate;
    std::optional<unsigned> outstanding;
    std::uint32_t value = 0;
    std::optional<std::uint32_t> expected;
};

struct Dispatch {
    std::size_t kernel = 0;
    DispatchSize size;
    Grid grid; // the same, in one dimension
    Shader::Needs needs;
    StepArguments arguments; // of a compiled kernel
    bool isolate = false;
};

struct GpuBarrier {};

struct GpuFlush {
    std::optional<Extent> extent; // none for everything
};

/// Maps or unmaps whole pages.
struct PageMapping {
    std::vector<Extent> parts;
    Location location = Location::dram;
};

struct FenceStep {
    Extent word;
    std::uint32_t value = 0;
    bool waits = false; // for the value, instead of writing it
};

struct CpuAccess {
    Extent extent;
    bool writes = false;
    std::optional<std::uint32_t> word; // to write, or to expect
};

struct CpuCopy {
    Extent from;
    Extent to;
};

struct CpuFlush {
    std::optional<Extent> extent; // none for everything
};

struct WriteBarrier {};

struct Map {
    std::size_t resource = 0;
    MapRequest request;
};

struct Unmap {
    std::size_t resource = 0;
};

struct Swap {
    std::size_t resource = 0;
};

struct SetPlacement {
    std::size_t resource = 0;
    Extent where;
};

struct Signal {
    std::string name;
};

struct Wait {
    std::string signal;
};

struct Delay {
    Duration span;
};

struct Step;
using Steps = std::vector<Step>;

struct Repeat {
    std::uint64_t count = 0;
    std::uint64_t warmup = 0;
    std::vector<Steps> bodies; // one for each iteration if they differ, otherwise one for all
};

struct Submit {
    Agent queue;
    std::optional<std::size_t> commands;
    std::optional<std::size_t> vertices;
    Bytes next_vertex_size;
    Steps steps;
};

struct Step {
    using Action = std::variant<Traffic, Dispatch, GpuBarrier, GpuFlush, PageMapping, FenceStep, CpuAccess,
                                CpuCopy, CpuFlush, WriteBarrier, Map, Unmap, Submit, Swap, SetPlacement, Draw,
                                EsramMapping, DmaStep, Flip, ScanOut, Signal, Wait, Delay, Repeat>;

    std::string place;
    std::string name;
    bool background = false;
    Action action;
};

struct Stream {
    Agent agent;
    std::string place;
    Steps steps;
};

/// The bounds are still text: their unit is the metric's, which is known once the machine is built.
struct Expectation {
    std::string metric;
    std::string place;
    std::optional<std::string> min;
    std::optional<std::string> max;
};

struct ExpectedHazard {
    HazardKind kind;
    std::string resource;
    std::optional<Fix> fix;
    std::string place;
};

struct ExpectedRace {
    std::string resource;
    std::string place;
};

struct ScenarioData {
    std::string name;
    std::string description;
    std::map<std::string, std::string> variables;
    std::optional<Setting> preset;
    Setting goal{"goal", "time_ns", "goal"}; // the metric that studies try to lower
    std::vector<Setting> settings;
    Resources resources;
    NamedList<NamedKernel> kernels;
    std::vector<Stream> streams;
    std::vector<Expectation> expectations;
    std::vector<ExpectedHazard> hazards;
    std::optional<std::vector<ExpectedRace>> races; // none if races fail nothing
    std::vector<std::string> warnings;
    std::vector<std::string> scene_files; // with their buffers and pictures
};

} // namespace durango::detail
