#include <durango/parse/kernel_keys.hpp>

#include <durango/parse/resource_keys.hpp>

namespace durango::detail {
namespace {

Form code_form() {
    return form::named("code", [] { return form::list(form::tagged(operation_kinds())); });
}

/// Each operation that reaches memory has some of these.
Keys access_keys() {
    using namespace form;
    return {{"from", text(), "The resource to read", Key::required},
            {"to", text(), "The resource to write", Key::required},
            {"op", one_of(atomic_operations()), "The atomic operation; 'add' by default"},
            {"offset", text(), "Each lane's offset in bytes, as an expression"},
            {"size", number(), "Bytes for each lane: 1, 2, 4 (the default), 8, 12 or 16"},
            {"value", one_or_list(text()), "What is written: an expression, or one for each word"},
            {"compare", text(), "The value that compare_exchange looks for"},
            {"as", text(), "A name for the result"},
            {"mapped", text(), "A name for a value that is 0 where the page is unmapped"},
            {"via", one_of(constant_ways()), "How the constant reaches the wave; 'scalar' by default"},
            {"at", one_or_list(text()), "The texel, as [x, y]; by default, the pixel's own"},
            {"mip", text(), "The mip level; 0 by default"},
            {"uv", one_or_list(text()),
             "The coordinates, which wrap; by default, the pixel's share of the target"},
            {"filter", one_of(kernel_filters()), "The filter; 'bilinear' by default"},
            {"lod", text(), "The level of detail; in a pixel kernel, it follows from 'uv' by default"}};
}

OperationKeys declare_operation_keys() {
    using namespace form;
    const Keys access = access_keys();
    const auto share = [&](bool is_global) {
        return Keys{{"op", one_of(share_operations(is_global)), "The operation", Key::required}} +
               select_keys(access, {"offset", "size", "value", "compare", "as"});
    };
    OperationKeys keys;
    keys.load = select_keys(access, {"from", "offset", "size", "as", "mapped"});
    keys.store = select_keys(access, {"to", "offset", "size", "value"});
    keys.atomic = select_keys(access, {"to", "op", "offset", "size", "value", "compare", "as"});
    keys.lds = share(false);
    keys.gds = share(true);
    keys.constant = select_keys(access, {"from", "offset", "size", "as", "via"});
    keys.image_load = select_keys(access, {"from", "at", "mip", "as", "mapped"});
    keys.image_store = select_keys(access, {"to", "at", "mip", "value"});
    keys.sample = select_keys(access, {"from", "uv", "filter", "lod", "as", "mapped"});
    keys.interpolate = {{"attribute", number(), "The first attribute; 0 by default"},
                        {"count", number(), "How many attributes, up to 4; 1 by default"},
                        {"as", text(), "A name for the result"}};
    keys.export_values = {{"color", color_form(), "A pixel's colour"},
                          {"target", number(), "The colour target's number; 0 by default"},
                          {"depth", one_or_list(text()), "A pixel's depth"},
                          {"position", one_or_list(text()), "A vertex's x, y and z, in pixels"},
                          {"attributes", one_or_list(text()), "A vertex's attributes"}};
    keys.alu = {{"count", number(), "How many instructions", Key::required},
                {"rate", one_of(alu_slowdowns()), "Their rate: 1, 1/4, 1/8 or 1/16 of the full one"}};
    keys.loop = {{"var", text(), "A name that counts from 0"},
                 {"count", text(), "How often it runs, as an expression", Key::required},
                 {"unroll", flag(), "By default, a loop with a constant count is unrolled"},
                 {"code", code_form(), "The operations to repeat", Key::required}};
    keys.branch = {{"condition", text(), "An expression", Key::required},
                   {"then", code_form(), "For the lanes where it is not 0", Key::required},
                   {"else", code_form(), "For the other lanes"},
                   {"mode", one_of(branch_styles()), "What becomes of a side that no lane takes"}};
    return keys;
}

} // namespace

Choices<AtomicOperation> atomic_operations() {
    using Op = AtomicOperation;
    return {{"add", Op::add},     {"sub", Op::subtract},      {"min", Op::min},
            {"max", Op::max},     {"and", Op::bit_and},       {"or", Op::bit_or},
            {"xor", Op::bit_xor}, {"exchange", Op::exchange}, {"compare_exchange", Op::compare_exchange}};
}

Choices<ShareOperation> share_operations(bool is_global) {
    using Kind = LaneAccess::Kind;
    Choices<ShareOperation> all{{"load", {Kind::load}},
                                {"store", {Kind::store}},
                                {"append", {Kind::append}},
                                {"consume", {Kind::consume}}};
    for (const auto& [name, operation] : atomic_operations()) {
        all.push_back({name, {Kind::atomic, operation}});
    }
    if (is_global) {
        all.push_back({"barrier", {Kind::barrier}});
    }
    return all;
}

Choices<ConstantWay> constant_ways() {
    using Way = ConstantWay;
    return {
        {"scalar", Way::scalar}, {"preloaded", Way::preloaded}, {"lds", Way::lds}, {"indexed", Way::indexed}};
}

Choices<LaneAccess::Filter> kernel_filters() {
    using Filter = LaneAccess::Filter;
    return {{"bilinear", Filter::bilinear},
            {"point", Filter::point},
            {"trilinear", Filter::trilinear},
            {"gather", Filter::gather}};
}

Choices<unsigned> alu_slowdowns() {
    return {{"full", 1}, {"transcendental", 4}, {"add64", 8}, {"multiply64", 16}};
}

Choices<Kernel::Await> awaited_accesses() {
    return {{"loads", Kernel::Await::loads}, {"all", Kernel::Await::all}};
}

Choices<Kernel::If::Style> branch_styles() {
    using Style = Kernel::If::Style;
    return {{"jump", Style::jump}, {"predicated", Style::predicated}, {"skip", Style::skip}};
}

const Keys& source_kernel_keys() {
    using namespace form;
    static const Keys keys{
        {"source", text(), "A shader's file. Its extension gives the language", Key::required},
        {"entry", text(), "The entry point; by default the only one, else 'main'"},
        {"defines", map({}, either({text(), nothing()})), "Macros, as {NAME: VALUE}"},
        {"options", one_or_list(text()), "Options for the compiler"}};
    return keys;
}

const Keys& coded_kernel_keys() {
    using namespace form;
    static const Keys keys{{"vgprs", number(), "Vector registers; 24 by default"},
                           {"sgprs", number(), "Scalar registers; 16 by default"},
                           {"lds", number(), "Bytes of LDS for a group"},
                           {"code", code_form(), "The operations that every thread runs", Key::required},
                           {"source", nothing(), "In place of all of these, a shader's file"}};
    return keys;
}

const OperationKeys& operation_keys() {
    static const OperationKeys keys = declare_operation_keys();
    return keys;
}

const Keys& operation_kinds() {
    using namespace form;
    const OperationKeys& of = operation_keys();
    static const Keys kinds{
        {"load", either({map(of.load), map(of.image_load)}), "Reads bytes, or a surface's texel"},
        {"store", either({map(of.store), map(of.image_store)}), "Writes bytes, or a surface's texel"},
        {"atomic", map(of.atomic), "An atomic operation, which runs in the L2"},
        {"lds", map(of.lds), "An access to the group's local data share"},
        {"gds", map(of.gds), "An access to the global data share"},
        {"constant", map(of.constant), "Reads a constant"},
        {"spill", number(), "Writes so many vector registers to scratch memory"},
        {"reload", number(), "Reads so many vector registers from scratch memory"},
        {"alu", either({number(), map(of.alu)}), "So many vector instructions"},
        {"scalar", number(), "So many scalar instructions"},
        {"let", map({}, text()), "Names values, as {NAME: EXPRESSION}"},
        {"wait", one_of(awaited_accesses()), "Waits for memory"},
        {"barrier", map({}), "Waits for the group's other waves"},
        {"loop", map(of.loop), "Repeats some operations"},
        {"if", map(of.branch), "Chooses operations for each lane"},
        {"sample", map(of.sample), "A filtered read of a surface"},
        {"interpolate", map(of.interpolate), "Interpolates a primitive's attributes at the pixel"},
        {"export", map(of.export_values), "Gives the results of a pixel or of a vertex"},
        {"discard", text(), "Drops the pixel where this condition holds"}};
    return kinds;
}

} // namespace durango::detail
