#pragma once

#include <carom/props/model/property.hpp>

#include <string>

namespace carom {

/// The properties that can fail at a wall, or between balls.
inline constexpr Properties contact_properties{Property::energy,   Property::overlap, Property::tunnelling,
                                               Property::sticking, Property::impact,  Property::free_flight};

/// What a user leaves out: whole properties, and some only for one kind of contact.
struct Skips : Properties {
    using Properties::Properties;
    constexpr Skips(Properties properties) : Properties(properties) {}

    [[nodiscard]] constexpr const Properties& whole() const { return *this; }
    [[nodiscard]] constexpr bool empty() const { return (bits | at_walls.bits | between_balls.bits) == 0; }

    Properties at_walls;  ///< And at pockets.
    Properties between_balls;
};

/// As `--skip` takes them, such as "energy" and "impact:walls".
inline std::vector<std::string> names_of(const Skips& skips) {
    std::vector<std::string> names;
    for (const auto& [properties, kind] : {std::pair{skips.whole(), ""}, std::pair{skips.at_walls, ":walls"},
                                           std::pair{skips.between_balls, ":balls"}}) {
        for (const std::string_view name : names_of(properties)) names.push_back(std::string(name) + kind);
    }
    return names;
}

}  // namespace carom
