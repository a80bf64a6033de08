/// Creates a scenario's resources on a device, fills them, and checks them at the end.
#pragma once

#include <durango/device/device.hpp>
#include <durango/picture/picture.hpp>
#include <durango/run/bindings.hpp>

#include <iosfwd>

namespace durango::detail {

class ScenarioResources {
public:
    /// `random` is for random fills. Throws `InputError` if there is no room.
    ScenarioResources(const ScenarioData& scenario, Device& device, Random random);

    /// The names of those that asked for ESRAM on a machine that has none. They are in DRAM.
    const std::vector<std::string>& moved_to_dram() const { return moved_to_dram_; }
    /// Its format and its kind of memory, in words.
    std::string describe(std::size_t resource) const;

    // These take the buffers of a resource that has several one after the other.
    void initialise() const;
    std::uint64_t count_wrong_words(std::size_t resource) const;
    void dump(std::size_t resource, std::ostream& file) const;
    /// The first mip of a surface, whose buffers give further layers. Throws `InputError` if that is too
    /// large.
    Picture picture_of(std::size_t resource) const;
    std::vector<Buffer> buffers_of(std::size_t resource) const;

private:
    void create(const Resource& resource, BufferUsage usage);
    MemoryDesc memory_for(const Resource& resource) const;
    std::optional<Fill> tiled(const Fill& fill, const Buffer& buffer, unsigned layers) const;
    template <class Visitor>
    void for_each_part(std::size_t resource, const Fill& fill, Visitor visit) const;

    const Resources& resources_;
    Device& device_;
    ResourceTable& table_;
    bool has_esram_;
    Random random_;
    std::vector<std::string> moved_to_dram_;
};

} // namespace durango::detail
