#pragma once

#include <carom/core/scene/scene.hpp>

#include <array>
#include <bit>

// Fifteen small boxes in one cache line, and the test of them all at once. Coordinates are whole grains,
// kept modulo 256.
namespace carom {

/// A point in whole grains, or in whole cells: x, then y.
using Spot = std::uint64_t __attribute__((vector_size(16)));
using Bytes = std::uint8_t __attribute__((vector_size(16)));
using SignedBytes = std::int8_t __attribute__((vector_size(16)));
/// The same in memory, where one lane can be written alone.
using Lanes = std::array<std::uint8_t, 16>;
static_assert(std::endian::native == std::endian::little);

/// A box in whole grains or cells, both corners included.
struct Patch {
    Spot min;
    Spot max;
};

/// One axis of a patch that is searched for, in every lane.
class ByteRange {
  public:
    // The 128 lets a signed comparison, which every processor has, do for an unsigned one.
    ByteRange(const Patch& patch, int axis)
        : end_(Bytes{} + Bytes(patch.max + 128)[8 * axis]),
          length_(Bytes{} + Bytes(patch.max - patch.min + 128)[8 * axis]) {}

    [[nodiscard]] SignedBytes meets(const Lanes& starts, const Lanes& counts) const {
        return SignedBytes(end_ - std::bit_cast<Bytes>(starts)) <
               SignedBytes(length_ + std::bit_cast<Bytes>(counts));
    }

  private:
    Bytes end_;
    Bytes length_;
};

struct alignas(128) GridBlock {
    static constexpr unsigned slots = 15;

    /// Slots take the two halves of the lanes in turn, as `fold` does.
    static constexpr unsigned lane_of(unsigned slot) { return slot / 2 + slot % 2 * 8; }

    /// Packs the low four bits of each lane into one number, in the order of the slots.
    static std::uint64_t fold(SignedBytes lanes) { return Spot(lanes)[0] | Spot(lanes)[1] << 4; }

    [[nodiscard]] SignedBytes empty_lanes() const { return SignedBytes(std::bit_cast<Bytes>(columns) == 0); }

    /// All ones in the lanes whose boxes meet both ranges.
    [[nodiscard]] SignedBytes meeting(const ByteRange& along_x, const ByteRange& along_y) const {
        return along_x.meets(x, columns) & along_y.meets(y, rows) & ~empty_lanes();
    }

    /// Bit 4n is set if slot n holds a box.
    [[nodiscard]] std::uint64_t taken() const { return fold(~empty_lanes() & 1); }

    /// Gives `slots` if the block is full.
    [[nodiscard]] unsigned free_slot() const {
        return unsigned(std::countr_zero(fold(empty_lanes() & 1))) / 4;
    }

    void write(unsigned slot, const Patch& patch) {
        const unsigned lane = lane_of(slot);
        const Spot size = patch.max - patch.min + 1;
        x[lane] = std::uint8_t(patch.min[0]);
        y[lane] = std::uint8_t(patch.min[1]);
        columns[lane] = std::uint8_t(size[0]);
        rows[lane] = std::uint8_t(size[1]);
    }

    [[nodiscard]] Patch read(unsigned slot) const {
        const unsigned lane = lane_of(slot);
        return {Spot{x[lane], y[lane]}, Spot{x[lane], y[lane]} + Spot{columns[lane], rows[lane]} - 1};
    }

    void free(unsigned slot) { columns[lane_of(slot)] = 0; }

    Lanes x{};  ///< The lowest corner.
    Lanes y{};
    Lanes columns{};  ///< How many grains the box touches; zero in a free lane.
    Lanes rows{};
    std::array<Index, slots> ids{};
    Index next = 0;  ///< The block that takes the overflow, if not zero.
};

}  // namespace carom
