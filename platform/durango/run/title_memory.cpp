#include <durango/run/title_memory.hpp>

#include <durango/soc/soc.hpp>

namespace durango::detail {
namespace {

using PageWords = std::vector<std::uint32_t>;

/// Makes the words of one page.
struct PageFiller {
    PageWords& words;
    std::uint64_t offset;
    Random random;

    void operator()(const Expression& expression) const {
        std::vector<LaneValues> registers(2);
        std::vector<LaneValues> stack;
        for (std::size_t first = 0; first < words.size(); first += wave_size) {
            registers[word_index].set_linear(offset / word_size + first, 1);
            registers[word_offset].set_linear(offset + first * word_size, word_size);
            const LaneValues& values = expression.evaluate(registers, stack);
            for (unsigned lane = 0; lane < wave_size; ++lane) {
                words[first + lane] = static_cast<std::uint32_t>(values[lane]);
            }
        }
    }

    void operator()(RandomFill fill) const {
        Random own = random.fork(offset);
        for (std::uint32_t& word : words) {
            word = static_cast<std::uint32_t>(own.below(fill.bound));
        }
    }

    void operator()(const FileFill& fill) const {
        std::fill(words.begin(), words.end(), 0);
        if (offset < fill.bytes.size()) {
            std::memcpy(words.data(), &fill.bytes[offset], std::min(page_size, fill.bytes.size() - offset));
        }
    }
};

} // namespace

TitleMemory::TitleMemory(Soc& soc, const SocConfig& config, unsigned l2_port, Random random)
    : allocator_(soc.page_table(), {std::min(config.title_memory, config.dram_capacity()), config.esram.size,
                                    config.dram_channels}),
      random_(random) {
    back_door_.port.bind(soc.port(Soc::Entry::l2, l2_port));
}

void TitleMemory::add(const Resource& resource) {
    placed_.push_back({&resource, at_place(resource.place + ": " + resource.name, [&] {
                           return allocator_.allocate(resource.pages, resource.flags);
                       })});
}

VirtualAddress TitleMemory::allocate(Bytes size, const PageFlags& flags) {
    return allocator_.allocate(std::vector(divide_up(size.value, page_size), Location::dram), flags);
}

/// Visits the mapped pages with what `fill` puts there.
template <class Visitor>
void TitleMemory::for_each_page(const Placed& placed, const Fill& fill, Visitor visit) const {
    const Resource& resource = *placed.resource;
    PageWords words(page_size / word_size);
    for (std::uint64_t offset = 0; offset < resource.size.value; offset += page_size) {
        if (resource.pages[offset / page_size] != Location::unmapped) {
            std::visit(PageFiller{words, offset, random_.fork(resource.name)}, fill);
            visit(placed.base + VirtualAddress{offset}, words,
                  static_cast<unsigned>(std::min(page_size, resource.size.value - offset)));
        }
    }
}

void TitleMemory::initialise() {
    for (const Placed& placed : placed_) {
        if (placed.resource->init) {
            for_each_page(placed, *placed.resource->init,
                          [this](VirtualAddress page, const PageWords& words, unsigned length) {
                              back_door_.write(page, words.data(), length);
                          });
        }
    }
}

std::uint64_t TitleMemory::count_wrong_words(std::size_t resource) {
    const Placed& placed = placed_[resource];
    std::uint64_t wrong = 0;
    for_each_page(placed, *placed.resource->expected,
                  [&](VirtualAddress page, const PageWords& words, unsigned length) {
                      PageWords actual = words;
                      back_door_.read(page, actual.data(), length);
                      for (std::size_t index = 0; index < words.size(); ++index) {
                          wrong += actual[index] != words[index] ? 1U : 0U;
                      }
                  });
    return wrong;
}

std::string TitleMemory::bytes_of(std::size_t resource) {
    std::string bytes(placed_[resource].resource->size.value, '\0');
    for (std::uint64_t offset = 0; offset < bytes.size(); offset += page_size) {
        back_door_.read(address_of(resource, offset), &bytes[offset],
                        static_cast<unsigned>(std::min(page_size, bytes.size() - offset)));
    }
    return bytes;
}

} // namespace durango::detail
