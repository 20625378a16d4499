#pragma once

#include <carom/props/model/outcome.hpp>

#include <bit>

namespace carom {

inline constexpr std::size_t strain_levels = 64;

/// From 0 for no strain to 63 at the tolerance. The lower half goes by orders of magnitude, where an exact
/// engine's rounding lies, and the upper half by even steps.
inline std::size_t strain_level(double strain) {
    if (!(strain > 0)) return 0;
    if (strain < 1.0 / 32) return std::size_t(std::clamp(37 + std::ilogb(strain), 1, 31));
    return 31 + std::size_t(32 * std::min(strain, 1.0));
}

/// A row for each property, and one for the number of impacts, which is the nearness to `hang`.
using StrainMap = std::array<std::array<std::uint8_t, strain_levels>, all_properties.size() + 1>;

/// Marks how near the scene came to breaking each law. To libFuzzer a new mark is new coverage.
inline void mark_strain(const Outcome& outcome, StrainMap& map) {
    for (std::size_t row = 0; row < all_properties.size(); ++row) {
        map[row][strain_level(outcome.strain.values[row])] = 1;
    }
    map.back()[std::bit_width(outcome.collisions.ball + outcome.collisions.wall) % strain_levels] = 1;
}

}  // namespace carom
