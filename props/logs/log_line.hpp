#pragma once

#include <carom/core/scene/scene.hpp>

#include <array>
#include <string_view>

namespace carom {

/// The most digits that some numbers were written with, which tells how they may have been rounded.
struct Digits {
    int whole = 0;
    int decimals = 0;
    int significant = 0;

    void add(const Digits& more);
    /// Half of the last place, whether the writer fixed the decimals or the significant digits.
    [[nodiscard]] double half_place() const;
    friend bool operator==(const Digits&, const Digits&) = default;
};

/// One line of JSON, as far as a log has a use for it. Its keys may come in any order.
struct LogLine {
    enum class Key : std::uint8_t {
        time,
        ball,
        position,
        velocity,
        acceleration,
        until,
        count,
        start,
        drag,
        s,
        other,
        wall,
        jam
    };
    static constexpr std::array<std::string_view, 13> key_names{
        "time",  "ball", "position", "velocity", "acceleration", "until", "count",
        "start", "drag", "s",        "other",    "wall",         "jam"};

    /// A number, or a list of them.
    struct Numbers {
        int count = 0;  ///< Zero if the key is absent, and above two if it holds anything else.
        bool is_list = false;
        Vec2 values;
    };

    /// Writes over the text, which must end in a zero. Returns the cause if it isn't one JSON object.
    std::string read(char* text);

    [[nodiscard]] const Numbers& operator[](Key key) const { return numbers[std::size_t(key)]; }
    // These throw `InputError` with the key and what was expected.
    [[nodiscard]] double number(Key key) const;
    [[nodiscard]] Index index(Key key, std::size_t limit) const;
    /// `null` gives a number that isn't finite.
    [[nodiscard]] Vec2 pair(Key key) const;
    [[nodiscard]] Vec2 finite_pair(Key key) const;

    std::string_view type;
    std::array<Numbers, key_names.size()> numbers;
    bool has_balls = false;
    bool moves_walls = false;
    std::vector<BallState> balls;
    std::vector<Index> without_velocity;  ///< The balls that are `[x, y]` alone.
    std::optional<Index> bad_ball;        ///< The first that is neither that, four numbers nor null.
    Digits time_digits, position_digits, velocity_digits;
};

}  // namespace carom
