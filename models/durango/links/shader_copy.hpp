/// What a shader offers so that other host threads can run its groups ahead of their launches.
#pragma once

#include <durango/links/wave_program.hpp>

#include <memory>

namespace durango::detail {

/// Runs groups on one thread, one after the other, through `UntimedProgram`. Meanwhile it only reads the
/// original, which nothing else changes. What a group would have done to the original is kept for `commit`.
class ShaderCopy : public Shader {
public:
    /// Forgets all groups. They must have ended, and without failing.
    virtual void restart() = 0;
    /// Whether a wave has met a fault, or something that only the original can do. The copy is then useless.
    virtual bool has_failed() const = 0;
    /// Whether a wave's results can depend on its `WaveIdentity::slot`.
    virtual bool uses_slots() const = 0;
    /// The host memory that it keeps for `commit`.
    virtual std::size_t kept_bytes() const = 0;

    /// Whether the original would now run a group of so many instructions as the copy did, given the same
    /// data.
    virtual bool can_commit(std::uint64_t instructions) const = 0;
    /// Changes the original as if it had run the group. `index` counts the copy's groups since `restart`.
    virtual void commit(std::size_t index) = 0;
};

class CopyableShader : public Shader {
public:
    /// Null if it has no copies after all. A copy may outlive the original, but only to be destroyed.
    virtual std::unique_ptr<ShaderCopy> copy() = 0;

    /// Expires with the shader, after which another may have the same address.
    std::weak_ptr<void> lifetime() const { return lifetime_; }

private:
    std::shared_ptr<void> lifetime_ = std::make_shared<char>();
};

} // namespace durango::detail
