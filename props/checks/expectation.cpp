#include <carom/props/checks/expectation.hpp>

namespace carom {
namespace {

void expect_vector(Verdict& verdict, Index ball, std::string_view what, Vec2 expected, Vec2 seen,
                   double within) {
    const double error = std::max(std::abs(seen.x - expected.x), std::abs(seen.y - expected.y));
    if (verdict.exceeds(Property::expectation, error, within)) {
        verdict.fail(
            Property::expectation, ball,
            "{Who} ends with {0} ({1:.10g}, {2:.10g}); the scene expects ({3:.10g}, {4:.10g}) within {5:g}.",
            what, seen.x, seen.y, expected.x, expected.y, within);
    }
}

void expect_ball(Verdict& verdict, Index ball, const ExpectedBall& expected, const BallState& seen,
                 double within) {
    if (!expected.sunk && !expected.position && !expected.velocity) return;
    if (verdict.breaks(Property::expectation, seen.sunk != expected.sunk.value_or(false))) {
        verdict.fail(Property::expectation, ball,
                     seen.sunk ? "{Who} sank; the scene expects it on the table."
                               : "{Who} is still on the table; the scene expects it to sink.");
    }
    if (seen.sunk) return;
    if (expected.position) {
        expect_vector(verdict, ball, "position", *expected.position, seen.position, within);
    }
    if (expected.velocity) {
        expect_vector(verdict, ball, "velocity", *expected.velocity, seen.velocity, within);
    }
}

}  // namespace

void check_expectation(Verdict& verdict, const Expectation& expect, const Outcome& outcome) {
    const std::uint64_t collisions = outcome.collisions.ball + outcome.collisions.wall;
    if (expect.collisions && verdict.breaks(Property::expectation, collisions != *expect.collisions)) {
        verdict.fail(Property::expectation, {}, "There were {0} collisions; the scene expects {1}.",
                     collisions, *expect.collisions);
    }
    for (Index ball = 0; ball < std::min(expect.balls.size(), outcome.balls.size()); ++ball) {
        expect_ball(verdict, ball, expect.balls[ball], outcome.balls[ball], expect.within);
    }
}

}  // namespace carom
