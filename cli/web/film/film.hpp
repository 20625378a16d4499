#pragma once

#include <carom/core/scene/scene.hpp>

// A recorded motion in a form that needs no physics to be drawn: straight lines between keys.
namespace carom::web {

/// Two keys with one time are the two sides of an impact.
struct Key {
    double time = 0;  ///< Seconds.
    Vec2 position;
    Vec2 velocity;
};

/// What became of a ball after the last key of a stretch.
enum class Fate : std::uint8_t {
    stays,  ///< It is still there.
    sunk,
    lost,   ///< Its numbers were not finite, or too large to draw.
    moved,  ///< A shot put it elsewhere.
};

/// An unbroken part of one ball's path. It has at least one key.
struct Stretch {
    std::vector<Key> keys;
    Fate fate = Fate::stays;
};

using Track = std::vector<Stretch>;

struct Film {
    double from = 0;              ///< Seconds.
    double to = 0;                ///< Seconds.
    double scene_end = 0;         ///< Later than `to` if the rest didn't fit.
    double step = 0;              ///< Seconds a frame.
    double grain = 0;             ///< Positions need no finer unit than this.
    int digits = 4;               ///< How many of a number's are worth showing.
    bool framewise = false;       ///< The engine showed frames, so nothing is known between them.
    std::vector<Track> tracks;    ///< By ball.
    std::vector<double> impacts;  ///< Their times, in order.
};

/// The ball just after `time`; nothing if it is off the table.
std::optional<Key> key_at(const Track& track, double time);

/// The ball at `time` or, if it is gone by then, where it was last seen.
std::optional<Key> last_seen(const Track& track, double time);

/// The part of a stretch between two times, with a key at each end; empty if it has none.
std::vector<Key> keys_between(const Stretch& stretch, double from, double to);

/// Keys and impacts together.
std::size_t size_of(const Film& film);

/// Narrows the film to the time around `focus` that holds about `size` keys and impacts.
void crop(Film& film, double focus, std::size_t size);

}  // namespace carom::web
