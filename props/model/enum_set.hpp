#pragma once

#include <compare>
#include <cstdint>
#include <initializer_list>

namespace carom {

/// A set of up to 32 values of one enumeration.
template <class Enum>
struct EnumSet {
    std::uint32_t bits = 0;

    constexpr EnumSet() = default;
    constexpr EnumSet(std::initializer_list<Enum> values) {
        for (const Enum value : values) add(value);
    }

    constexpr void add(Enum value) { bits |= 1U << unsigned(value); }
    constexpr void add_if(Enum value, bool wanted) { bits |= unsigned(wanted) << unsigned(value); }
    constexpr void remove(Enum value) { bits &= ~(1U << unsigned(value)); }
    [[nodiscard]] constexpr bool has(Enum value) const { return ((bits >> unsigned(value)) & 1U) != 0; }
    [[nodiscard]] constexpr bool has_all(EnumSet other) const { return (other.bits & ~bits) == 0; }
    [[nodiscard]] constexpr bool empty() const { return bits == 0; }

    friend constexpr auto operator<=>(EnumSet, EnumSet) = default;
    friend constexpr EnumSet operator|(EnumSet a, EnumSet b) { return with_bits(a.bits | b.bits); }
    friend constexpr EnumSet operator&(EnumSet a, EnumSet b) { return with_bits(a.bits & b.bits); }
    friend constexpr EnumSet operator-(EnumSet a, EnumSet b) { return with_bits(a.bits & ~b.bits); }

  private:
    static constexpr EnumSet with_bits(std::uint32_t bits) {
        EnumSet set;
        set.bits = bits;
        return set;
    }
};

}  // namespace carom
