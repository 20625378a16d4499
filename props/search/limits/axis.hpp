#pragma once

#include <carom/props/families/family.hpp>

#include <functional>

namespace carom {

/// Deals a family's table at one level. False if that table says nothing about the axis.
using TableDealer = std::function<bool(const Family&, std::uint64_t seed, Scene&)>;

/// One way of making tables harder, level by level.
struct Axis {
    std::string_view name;
    std::vector<double> levels;        ///< Rising, by about a quarter each.
    double declared = 0;               ///< The level that the engine is meant for. It is among `levels`.
    std::optional<std::string> fixed;  ///< Why it can't be varied on this engine, as a sentence.
    TableDealer (*dealer)(const Brief&, double level) = nullptr;
    /// The level that a scene is at.
    double (*measure)(const Scene&) = nullptr;
};

/// Speed, step and mass ratio.
std::vector<Axis> axes_for(const Brief& brief);

}  // namespace carom
