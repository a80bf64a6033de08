#include <durango/parse/step_keys.hpp>

#include <durango/display/display.hpp>
#include <durango/parse/argument_keys.hpp>
#include <durango/parse/resource_keys.hpp>

namespace durango::detail {

Choices<Pattern::Order> traffic_orders() {
    using Order = Pattern::Order;
    return {{"sequential", Order::sequential}, {"strided", Order::strided}, {"random", Order::random}};
}

Choices<double> traffic_operations() {
    return {{"read", 0}, {"write", 1}, {"mixed", even_mix}};
}

Choices<Traffic::Way> traffic_ways() {
    return {{"direct", Traffic::Way::direct}, {"hub", Traffic::Way::hub}, {"l2", Traffic::Way::l2}};
}

Choices<unsigned> display_planes() {
    return {{"0", 0}, {"1", 1}, {"system", Display::system_plane}};
}

Choices<MapRequest::Type> map_types() {
    using Type = MapRequest::Type;
    Choices<Type> types{{"write", Type::write},           {"read", Type::read},
                        {"read_write", Type::read_write}, {"write_no_overwrite", Type::write_no_overwrite},
                        {"readwrite", Type::read_write},  {"no_overwrite", Type::write_no_overwrite}};
    for (const auto& [name, type] : Choices<Type>(types.begin(), types.begin() + 4)) {
        types.emplace_back("D3D11_MAP_" + name, type);
    }
    return types;
}

Choices<bool> map_contexts() {
    return {{"immediate", false}, {"deferred", true}};
}

const Keys& common_step_keys() {
    static const Keys keys{
        {"name", form::text(), "Gives the step results of its own, summed over repeats. It has no dots"},
        {"background", form::flag(), "The step repeats beside its stream until all other steps have ended"}};
    return keys;
}

Keys traffic_keys() {
    using namespace form;
    return {{"resource", text(), "The resource to go round", Key::required},
            {"op", one_of(traffic_operations()), "What the requests do; they read by default"},
            {"pattern", one_of(traffic_orders()), "The order of the addresses; sequential by default"},
            {"bytes", number(), "How much to move; by default, the range"},
            {"size", number(), "Bytes in a request; 64 by default"},
            {"stride", number(), "Bytes from one request to the next"},
            {"offset", number(), "Where the range starts"},
            {"range", number(), "The bytes to go round; by default, up to the resource's end"},
            {"write_share", number(), "The share of writes under 'op: mixed'; 50% by default"},
            {"rate", number(), "A limit on bandwidth, such as 2 GB/s"},
            {"outstanding", number(), "The most requests in flight; 512 by default"},
            {"via", one_of(traffic_ways()), "A generator's way to memory; direct by default"},
            {"value", number(), "The word to write; 0 by default"},
            {"expect", number(), "The word that every read should give"}};
}

Keys dispatch_keys() {
    using namespace form;
    const Form axes = one_or_list(number());
    return {{"kernel", text(), "The kernel's name", Key::required},
            {"groups", axes, "How many groups: a number, or a list of up to three", Key::required},
            {"threads", axes, "The threads of a group; by default as the shader declares, or 64"},
            {"first_thread", axes, "OpenCL's global offset"},
            arguments_key(),
            {"isolate", flag(), "Puts barriers around it, as a profiler does"}};
}

Keys flush_keys() {
    return Keys{{"resource", form::text(), "The resource to flush; all by default"}} +
           select_keys(extent_keys(), {"offset", "bytes"});
}

Keys fence_keys() {
    return select_keys(extent_keys(), {"resource", "offset"}) +
           Keys{{"value", form::number(), "The word; 1 by default"}};
}

Keys clear_keys() {
    using namespace form;
    return {{"target", text(), "The colour or depth target", Key::required},
            {"color", color_form(), "Transparent black by default"},
            {"depth", number(), "From 0 to 1, the default"},
            {"stencil", number(), "The stencil is cleared only if this is given"}};
}

Keys page_mapping_keys() {
    return select_keys(extent_keys(), {"resource"}) +
           Keys{{"pages", pages_form(), "A share of the pages, or a list of ranges; all by default"},
                {"mip", form::number(), "Stands for every page that holds a part of this level"},
                {"memory", form::one_of(mapped_locations()), "What the pages get; DRAM by default"}};
}

Keys transfer_keys() {
    using namespace form;
    return {{"from", text(), "The source", Key::required},
            {"to", text(), "The destination", Key::required},
            {"from_offset", number(), "The first byte of the source"},
            {"to_offset", number(), "The first byte of the destination"},
            {"bytes", number(), "How many bytes to read"},
            {"room", number(), "The most bytes to write"},
            {"rectangle", list(number()), "The texels, as [x, y, width, height]"},
            {"at", list(number()), "The rectangle's place in the destination, as [x, y]"},
            {"mip", number(), "The mip level"},
            {"from_layer", number(), "The layer of the source"},
            {"to_layer", number(), "The layer of the destination"}};
}

Keys dma_fill_keys() {
    return extent_keys() +
           Keys{{"value", form::number(), "The word to write everywhere; 0 by default"},
                {"color", color_form(), "For a surface, the colour to write"}} +
           select_keys(transfer_keys(), {"rectangle", "mip"});
}

const Keys& plane_keys() {
    using namespace form;
    static const Keys keys{
        {"plane", one_of(display_planes()), "The title has 0 and 1, and 'system' lies on top"},
        {"resource", text(), "The surface to show; without it, the plane is turned off"},
        {"right", text(), "The right eye's surface, under display.stereo"},
        {"window", list(number()), "[x, y, width, height]; by default, the screen"},
        {"opacity", number(), "From 0 to 1, the default"},
        {"alpha", flag(), "Whether the pixels' own alpha counts, as on all but plane 0"}};
    return keys;
}

Keys flip_keys() {
    return plane_keys() + Keys{{"planes", form::list(form::map(plane_keys())), "Several planes at once"}};
}

Keys map_keys() {
    using namespace form;
    return select_keys(extent_keys(), {"resource"}) +
           Keys{{"type", one_of(map_types()),
                 "All but write_no_overwrite wait for the GPU; 'write' by default"},
                {"allow_default", flag(), "Allows it for a resource with 'usage: default'"},
                {"context", one_of(map_contexts()), "Direct3D's context; immediate by default"}};
}

Keys submit_keys(const Form& steps) {
    using namespace form;
    return {{"queue", text(), "The queue that runs them; 'graphics' by default"},
            {"commands", text(), "A resource with 'driver: command'"},
            {"vertices", text(), "A resource with 'driver: implicit_vertex' or 'explicit_vertex'"},
            {"next_vertex_size", number(), "The size of the next vertex buffer"},
            {"steps", steps, "The GPU's steps", Key::required}};
}

Keys repeat_keys(const Form& steps) {
    using namespace form;
    return {
        {"count", number(), "How often"},
        {"var", text(), "A variable that counts from 0, or goes through 'values'"},
        {"values", one_or_list(text()), "In place of 'count', a value of the variable for each iteration"},
        {"warmup", number(), "Iterations that iteration_ns leaves out"},
        {"steps", steps, "The steps to repeat", Key::required}};
}

} // namespace durango::detail
