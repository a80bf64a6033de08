#include <durango/parse/access_parser.hpp>

#include <durango/core/quantity.hpp>
#include <durango/parse/kernel_keys.hpp>
#include <durango/parse/resource_parser.hpp>

namespace durango::detail {
namespace {

using Unit = Instruction::Kind;
using AccessKind = LaneAccess::Kind;

constexpr unsigned user_sgprs = 16;
constexpr unsigned most_spilled = 256;

unsigned read_lane_size(const Field& field, AccessKind kind) {
    const std::uint64_t size = field.parse(parse_bytes).value;
    if (kind > AccessKind::store && size != word_size) {
        field.fail("expected 4, since atomics and counters work on 32-bit words");
    }
    if (size == 0 || size > LaneAccess::largest_size || (size > 2 && size % word_size != 0)) {
        field.fail("expected 1, 2, 4, 8, 12 or 16 bytes for each lane, got " + in_quotes(field.text()));
    }
    return static_cast<unsigned>(size);
}

unsigned words_in(const Kernel::Access& access) {
    return static_cast<unsigned>(divide_up(access.size, word_size));
}

} // namespace

void AccessParser::read(const Field& body, Kernel::Code& code) {
    const std::string& kind = body.key();
    if (kind == "constant") {
        read_constant_fetch(body, code);
    } else if (kind == "spill" || kind == "reload") {
        read_spill(body, code);
    } else {
        code.push_back({kind == "lds" || kind == "gds" ? read_share_access(body) : read_buffer_access(body)});
    }
}

Kernel::Access AccessParser::read_buffer_access(const Field& body) {
    Kernel::Access access;
    const bool loads = body.key() == "load";
    const bool stores = body.key() == "store";
    const Fields fields = loads    ? body.fields(operation_keys().load)
                          : stores ? body.fields(operation_keys().store)
                                   : body.fields(operation_keys().atomic);
    access.kind = loads ? AccessKind::load : stores ? AccessKind::store : AccessKind::atomic;
    access.operation = fields.choice("op", atomic_operations());
    access.buffer = arguments_.slot_of(find_resource(fields[loads ? "from" : "to"], resources_), !loads);
    return complete(access, fields);
}

Kernel::Access AccessParser::read_share_access(const Field& body) {
    const bool is_global = body.key() == "gds";
    const Fields fields = body.fields(is_global ? operation_keys().gds : operation_keys().lds);
    if (!is_global && kernel_.needs.lds == Bytes{}) {
        body.fail("the kernel has no LDS; expected its size beside 'code', as in 'lds: 4 KiB'");
    }
    const ShareOperation chosen = fields["op"].choice(share_operations(is_global));
    Kernel::Access access;
    access.unit = is_global ? Unit::gds : Unit::lds;
    access.kind = chosen.kind;
    access.operation = chosen.operation;
    return complete(access, fields);
}

/// Reads the keys that all accesses share. `as` is read last, so that an access can use the old value of the
/// name that it assigns.
Kernel::Access AccessParser::complete(Kernel::Access access, const Fields& fields) {
    const auto used = [&](const std::string& key, bool is_used) {
        std::optional<Field> field = fields.find(key);
        if (field && !is_used) {
            field->fail("has no effect on this operation");
        }
        return field;
    };
    if (const auto size = fields.find("size")) {
        access.size = read_lane_size(*size, access.kind);
    }
    if (const auto offset = used("offset", access.kind != AccessKind::barrier)) {
        access.offset = read_expression(*offset, names_.symbols());
    }
    const bool takes_value = access.kind == AccessKind::store || access.kind == AccessKind::atomic;
    if (const auto value = used("value", takes_value)) {
        access.words = names_.read_words(*value, words_in(access));
    } else if (takes_value) {
        access.words = {Expression::constant(access.kind == AccessKind::atomic ? 1 : 0)};
    }
    if (const bool compares = access.operation == AtomicOperation::compare_exchange;
        used("compare", compares) || compares) {
        access.compare = read_expression(fields["compare"], names_.symbols());
    }
    if (const auto name =
            used("as", access.kind != AccessKind::store && access.kind != AccessKind::barrier)) {
        access.result = names_.define(*name, name->text(), words_in(access));
    }
    if (const auto name = fields.find("mapped")) {
        access.mapped = names_.define(*name, name->text());
    }
    return access;
}

void AccessParser::read_constant_fetch(const Field& body, Kernel::Code& code) {
    using Way = ConstantWay;
    const Fields fields = body.fields(operation_keys().constant);
    const Way way = fields.choice("via", constant_ways());
    Kernel::Access access;
    const std::size_t resource = find_resource(fields["from"], resources_);
    access.buffer = arguments_.slot_of(resource, false);
    access = complete(access, fields);
    if (way == Way::preloaded) {
        preload(fields, resources_[resource], access, code);
        return;
    }
    if (way == Way::lds) {
        const Register offset = names_.unnamed(body);
        code.push_back({Kernel::Let{offset, access.offset}});
        access.offset = parse_expression("offset + " + std::to_string(cache_in_lds(body, resource)),
                                         {{"offset", offset}});
        access.buffer.reset();
    }
    for (const Register used : access.offset.variables()) {
        if (way == Way::scalar && (used == Kernel::thread || used == Kernel::lane || used == Kernel::local)) {
            fields["offset"].fail(
                "the scalar unit fetches one value for a whole wave; expected 'via: indexed' or 'via: lds'");
        }
    }
    access.unit = way == Way::scalar ? Unit::scalar_load : way == Way::lds ? Unit::lds : Unit::vector_memory;
    code.push_back({access});
}

void AccessParser::preload(const Fields& fields, const Resource& resource, const Kernel::Access& access,
                           Kernel::Code& code) {
    const Field via = fields["via"];
    const std::uint64_t size = resource.size.value;
    if (access.size % word_size != 0 || access.size > size) {
        via.fail("expected whole words that lie in the resource");
    }
    const std::uint64_t offset =
        fields.find("offset") ? read_constant(fields["offset"], 0, size - access.size) : 0;
    for (unsigned word = 0; word < words_in(access); ++word) {
        const Register held = names_.unnamed(via);
        kernel_.preloads.push_back({held, *access.buffer, offset + word * word_size});
        if (access.result) {
            code.push_back({Kernel::Let{*access.result + word, Expression::variable(held)}});
        }
    }
    if (kernel_.preloads.size() > user_sgprs) {
        via.fail("a wave starts with at most " + std::to_string(user_sgprs) + " preloaded words");
    }
    kernel_.needs.sgprs += words_in(access);
}

/// Makes each group copy the whole resource into LDS, after the kernel's own part. Returns the copy's offset.
std::uint64_t AccessParser::cache_in_lds(const Field& where, std::size_t resource) {
    const std::uint64_t base = divide_up(kernel_.needs.lds.value, word_size) * word_size;
    const auto [copy, is_new] = lds_copies_.emplace(resource, base);
    if (is_new) {
        const std::uint64_t words = divide_up(resources_[resource].size.value, word_size);
        kernel_.needs.lds = Bytes{base + words * word_size};
        const Symbols symbols{
            {"i", names_.unnamed(where)}, {"local", Kernel::local}, {"threads", Kernel::threads}};
        Kernel::Access load;
        load.buffer = arguments_.slot_of(resource, false);
        load.offset = parse_expression("(i * threads + local) * 4", symbols);
        load.result = names_.unnamed(where);
        Kernel::Access store;
        store.unit = Unit::lds;
        store.kind = AccessKind::store;
        store.offset = parse_expression("(i * threads + local) * 4 + " + std::to_string(base), symbols);
        store.words = {Expression::variable(*load.result)};
        const Expression share =
            parse_expression("(" + std::to_string(words) + " - local + threads - 1) / threads", symbols);
        copying_.push_back({Kernel::If{
            share,
            Kernel::If::Style::jump,
            {{Kernel::Loop{symbols.at("i"), names_.unnamed(where), share, std::nullopt, {{load}, {store}}}}},
            {}}});
    }
    return copy->second;
}

/// Each wave slot has scratch memory of its own, in which a register takes 256 bytes.
void AccessParser::read_spill(const Field& body, Kernel::Code& code) {
    const auto count = static_cast<unsigned>(read_constant(body, 0, most_spilled));
    const bool spills = body.key() == "spill";
    kernel_.spilled_registers = std::max(kernel_.spilled_registers, count);
    if (!scratch_base_) {
        scratch_base_ = names_.unnamed(body);
    }
    for (unsigned index = 0; index < count; ++index) {
        Kernel::Access access;
        access.kind = spills ? AccessKind::store : AccessKind::load;
        access.buffer = arguments_.scratch_slot();
        access.offset = parse_expression("base + " + std::to_string(index * Kernel::register_size),
                                         {{"base", *scratch_base_}});
        access.words.resize(spills ? 1 : 0);
        code.push_back({access});
    }
    if (!spills && count > 0) {
        code.push_back({Kernel::Await::loads});
    }
}

Kernel::Code AccessParser::prologue() const {
    Kernel::Code code = copying_;
    if (!code.empty()) {
        code.push_back({Instruction{Unit::barrier}});
    }
    if (scratch_base_) {
        const std::string stride = std::to_string(kernel_.spilled_registers * Kernel::register_size);
        code.push_back({Kernel::Let{*scratch_base_,
                                    parse_expression("lane * 4 + slot * " + stride,
                                                     {{"lane", Kernel::lane}, {"slot", Kernel::slot}})}});
    }
    return code;
}

} // namespace durango::detail
