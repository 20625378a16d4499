#pragma once

#include <carom/props/engines/engine.hpp>

#include <filesystem>
#include <memory>

// Engines that are not part of carom. Each maker throws `RunError` if its engine won't start.
namespace carom {

/// Starts a shell command that speaks the line protocol. It may stay silent for `timeout` seconds, and a few
/// times that while it starts. Its calls throw `RunError` if it breaks the protocol.
std::unique_ptr<Engine> make_exec_engine(const std::string& command, double timeout);

/// A default run of a command: a few seconds of an engine in JavaScript.
inline constexpr std::uint64_t default_exec_seeds = 100;

/// Loads a shared library with the interface of carom_plugin.h into this process, for good.
std::unique_ptr<Engine> make_plugin_engine(const std::filesystem::path& path);

/// A plugin that comes with carom, when its library was there to build against.
struct BundledEngine {
    std::string_view name;
    std::string_view library;
};

inline constexpr std::array<BundledEngine, 2> bundled_engines{
    {{"box2d", "Box2D 2.4"}, {"chipmunk", "Chipmunk2D 7"}}};

/// Where the plugin is, if it was built.
std::optional<std::filesystem::path> bundled_plugin(const BundledEngine& engine);

/// The engine called `exec:COMMAND`, `plugin:PATH`, `box2d` or `chipmunk`; null for any other name.
std::unique_ptr<Engine> make_outside_engine(std::string_view name, double timeout);

/// Plays a few slow scenes, and names the first mistake in units or geometry that they show, with the
/// measured value. Whatever else goes wrong in them is left for the checks to find.
std::optional<std::string> check_setup(Engine& engine);

}  // namespace carom
