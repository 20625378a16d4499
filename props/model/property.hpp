#pragma once

#include <carom/props/model/enum_set.hpp>

#include <array>
#include <optional>
#include <string_view>
#include <vector>

namespace carom {

enum class Property : std::uint8_t {
    finite,
    momentum,
    energy,
    overlap,
    escape,
    tunnelling,
    sticking,
    impact,
    free_flight,
    settling,
    determinism,
    frame_rate,
    symmetry,
    expectation,
    crash,
    hang,
};

struct PropertyInfo {
    Property property;
    std::string_view name;
    std::string_view fails_when;
};

inline constexpr std::array<PropertyInfo, 16> all_properties{{
    {Property::finite, "finite", "A position or velocity is NaN or infinite"},
    {Property::momentum, "momentum",
     "Balls that met only each other changed their momentum, or moved their centre"},
    {Property::energy, "energy", "Energy came from nowhere, or an elastic impact lost some"},
    {Property::overlap, "overlap", "A ball is in a ball or a wall too deeply, or for too long"},
    {Property::escape, "escape", "A centre left the bounds other than through a pocket"},
    {Property::tunnelling, "tunnelling", "A ball went through a wall or a ball, or across a pocket"},
    {Property::sticking, "sticking", "A ball stays with what it should have left, or shakes against it"},
    {Property::impact, "impact", "An impact pushed off the normal, or rebounded wrongly"},
    {Property::free_flight, "free-flight", "A ball was kicked, moved, capped, stopped or sunk by nothing"},
    {Property::settling, "settling", "Balls still move after their energy must be spent"},
    {Property::determinism, "determinism", "A second run of the scene gave other bits"},
    {Property::frame_rate, "frame-rate", "Other frame times gave another result"},
    {Property::symmetry, "symmetry",
     "The scene mirrored, turned, shifted, scaled, renumbered or reversed differs"},
    {Property::expectation, "expectation", "The scene's expect block didn't hold"},
    {Property::crash, "crash", "The engine died"},
    {Property::hang, "hang", "Simulated time stopped advancing"},
}};

using Properties = EnumSet<Property>;

inline constexpr Properties every_property = [] {
    Properties all;
    for (const PropertyInfo& info : all_properties) all.add(info.property);
    return all;
}();

/// The checks that play a scene again.
inline constexpr Properties rerun_properties{Property::determinism, Property::frame_rate, Property::symmetry};

constexpr std::string_view name_of(Property property) { return all_properties[std::size_t(property)].name; }

constexpr std::optional<Property> property_named(std::string_view name) {
    for (const PropertyInfo& info : all_properties) {
        if (info.name == name) return info.property;
    }
    return std::nullopt;
}

inline std::vector<std::string_view> names_of(Properties properties) {
    std::vector<std::string_view> names;
    for (const PropertyInfo& info : all_properties) {
        if (properties.has(info.property)) names.push_back(info.name);
    }
    return names;
}

/// One value for each property.
template <class T>
struct PerProperty {
    std::array<T, all_properties.size()> values{};

    constexpr T& operator[](Property property) { return values[std::size_t(property)]; }
    constexpr const T& operator[](Property property) const { return values[std::size_t(property)]; }

    friend constexpr bool operator==(const PerProperty&, const PerProperty&) = default;
};

/// Whether any check was used that looks at the balls. An engine that merely answers has shown nothing.
constexpr bool judges_motion(PerProperty<std::uint64_t> checked) {
    checked[Property::crash] = checked[Property::hang] = 0;
    return checked != PerProperty<std::uint64_t>{};
}

}  // namespace carom
