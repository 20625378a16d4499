#pragma once

#include <carom/props/checks/verdict.hpp>

// `finite` promises that every position and velocity is a number. It can't see a sunk ball's.
namespace carom {

/// Anything beyond this overflows as soon as it is squared.
inline bool is_in_range(Vec2 position, Vec2 velocity) {
    return rough_length(position) + rough_length(velocity) < 1e150;
}

/// Nothing else can be judged after a failure, so it ends the run, even when this property is skipped.
inline bool check_finite(Verdict& verdict, Index ball, Vec2 position, Vec2 velocity) {
    verdict.pass(Property::finite);
    if (is_in_range(position, velocity)) [[likely]] {
        return true;
    }
    // The sign of a NaN means nothing, and a log doesn't keep it.
    const auto shown = [](double number) { return std::isnan(number) ? std::abs(number) : number; };
    verdict.fail(Breach::not_finite, ball,
                 "{Who} has position ({0:.6g}, {1:.6g}) and velocity ({2:.6g}, {3:.6g}) {when}.",
                 shown(position.x), shown(position.y), shown(velocity.x), shown(velocity.y));
    verdict.hopeless = true;
    return false;
}

}  // namespace carom
