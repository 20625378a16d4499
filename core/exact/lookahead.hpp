#pragma once

#include <carom/core/scene/motion.hpp>

#include <bit>

// In a large scene a ball is predicted one lookahead at a time, and its fat box is the box around that
// lookahead.
namespace carom::exact {

/// In radii of the smallest ball: wide enough for its usual lookahead.
inline constexpr double usual_fat_box_width = 4.1;

/// How far a ball looks ahead, so that it meets a handful of others whether in a crowd or in empty space.
class Lookahead {
  public:
    /// How long the path, which starts now, takes over the lookahead along its faster axis; infinity if it is
    /// still.
    [[nodiscard]] double time_on(const Path& path, double radius) const {
        const auto widest = [](Vec2 a) { return std::max(std::abs(a.x), std::abs(a.y)); };
        // Far from the origin, it must be long enough for rounding not to matter.
        const double length = std::max(std::bit_cast<double>(std::uint64_t(1023 + power_) << 52) * radius,
                                       0x1p-30 * rough_length(path.start));
        const double speed = widest(path.velocity);
        if (is_zero(path.acceleration)) return length / speed;
        return 2 * length / (speed + std::sqrt(square(speed) + 2 * widest(path.acceleration) * length));
    }

    /// `completed` is whether nothing was found to stop the ball within the lookahead.
    void adapt(std::size_t neighbours, bool completed) {
        lonely_ = std::int8_t(int(neighbours <= 1) * (lonely_ + int(completed)));
        if (neighbours > crowd || power_ != usual || lonely_ >= patience) [[unlikely]] {
            change(neighbours, completed);
        }
    }

  private:
    static constexpr int shortest = -3;
    static constexpr int usual = 1;
    static constexpr int longest = 120;
    static constexpr std::size_t crowd = 14;
    /// Long fat boxes are filed apart, which costs every search a little. So a gas mustn't make any by
    /// chance.
    static constexpr std::int8_t patience = 8;

    void change(std::size_t neighbours, bool completed) {
        lonely_ = std::min(lonely_, patience);
        int step = int(completed && (lonely_ == patience || power_ < usual));
        if (neighbours > (power_ > usual ? crowd / 3 : crowd)) step = neighbours > 4 * crowd ? -3 : -1;
        power_ = std::int8_t(std::clamp(power_ + step, shortest, longest));
    }

    std::int8_t power_ = usual;  ///< The lookahead is two to this power, in the ball's radii.
    std::int8_t lonely_ = 0;     ///< Lookaheads in a row with hardly a neighbour.
};

/// A box around a ball for the first `span` of a path that starts now. It has room for the skin and rounding.
template <bool Straight>
Box swept_by(const Path& path, double span, double radius) {
    const double reach = 1.001 * radius + 0x1p-44 * rough_length(path.start);
    if (Straight) return grown(box_around(path.start, path.start + span * path.velocity), reach);
    // A parabola stays inside the triangle of its ends and the point where their tangents meet.
    const Vec2 apex = path.start + span / 2 * path.velocity;
    return grown(joined(box_around(path.start, position_at(path, span)), {apex, apex}), reach);
}

}  // namespace carom::exact
