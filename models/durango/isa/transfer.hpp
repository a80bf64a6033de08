/// What the memory instructions share: moving words between registers and a `LaneAccess`, and checking
/// pointers.
#pragma once

#include <durango/isa/wave.hpp>

namespace durango::detail::isa {

/// Some of the bytes that an instruction moves for each lane.
struct Slice {
    unsigned first_word;
    unsigned size;
};

/// Sets an access's kind, size, cache policy and lanes, for those of `lanes` that are not `outside`.
void begin_access(const Decoded& instruction, unsigned size, LaneMask lanes, LaneMask outside,
                  LaneAccess& access);

/// Like `begin_access`. It also takes the data from the registers, and sees to the result.
void transfer(Wave& wave, const Decoded& instruction, Slice slice, LaneMask lanes, LaneMask outside,
              LaneAccess& access);

/// Packs consecutive registers into the lanes' data, from word `first_word` of each lane.
void pack_registers(const Register* from, unsigned words, unsigned first_word, LaneAccess& access);

/// The opposite, for lanes that have just so many words.
void unpack_words(const LaneAccess& access, unsigned words, Register* to);

/// A `Delivery::Write` for the words that the lanes have read.
void write_words(Registers& registers, const Delivery& delivery, const LaneAccess& access);

/// Makes an access without lanes, which delivers the `values` that the caller then puts into the result.
Delivery& deliver_later(Wave& wave, const Decoded& instruction, LaneAccess& access);

/// Throws `InputError` unless `size` bytes at `address` are mapped, and writable if it `writes`. Returns
/// whose they are.
ResourceId check_pointer(Wave& wave, const Decoded& instruction, u64 address, unsigned size, bool writes);
/// The same for the active lanes. It sets the access's resource.
void check_pointers(Wave& wave, const Decoded& instruction, LaneAccess& access);
/// Throws `InputError` if the access is an atomic and a lane's address is not a multiple of its size.
void check_alignment(const Decoded& instruction, const LaneAccess& access);

} // namespace durango::detail::isa
