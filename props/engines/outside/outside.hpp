#pragma once

#include <carom/props/engines/engine.hpp>

#include <atomic>
#include <filesystem>
#include <memory>

// Engines that are not part of carom. Each maker throws `RunError` if its engine won't start.
namespace carom {

/// Counted up as frames come, if it isn't null, so that another process can tell slow from hung.
using Pulse = std::atomic<std::uint64_t>*;

inline void beat(Pulse pulse) {
    if (pulse != nullptr) pulse->store(pulse->load(std::memory_order_relaxed) + 1, std::memory_order_relaxed);
}

/// Starts a shell command that speaks the line protocol. It may take `timeout` seconds over a frame, and a
/// few times that to start. Its calls throw `RunError` if it breaks the protocol.
std::unique_ptr<Engine> make_exec_engine(const std::string& command, double timeout, Pulse pulse = nullptr);

/// A default run of a command: a few seconds of an engine in JavaScript.
inline constexpr std::uint64_t default_exec_seeds = 100;

/// Loads a shared library with the interface of carom_plugin.h into this process, for good.
std::unique_ptr<Engine> make_plugin_engine(const std::filesystem::path& path, Pulse pulse = nullptr);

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
std::unique_ptr<Engine> make_outside_engine(std::string_view name, double timeout, Pulse pulse = nullptr);

/// Plays a few slow scenes, and names the first mistake in units or geometry that they show, with the
/// measured value. Whatever else goes wrong in them is left for the checks to find.
std::optional<std::string> check_setup(Engine& engine);
/// The same for a mismatch that leaves the rest of a run worth having: a wrong mass, or a skin on the walls.
std::optional<std::string> doubt_setup(Engine& engine);

}  // namespace carom
