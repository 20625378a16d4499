// The four bounce functions, on the first two balls and the boxes of a scene.
#include <carom/fuzz/subject.hpp>
#include <carom/props/laws/bounce_laws.hpp>

namespace carom {
namespace {

Outcome try_bounce_laws(const Scene& scene, const PlayOptions& /*options*/) {
    Outcome outcome;
    outcome.checked[Property::impact] = all_bounce_laws().size();
    for (const BounceLaw& law : all_bounce_laws()) {
        if (const auto finding = breach_of(law, scene)) outcome.findings.push_back(*finding);
    }
    return outcome;
}

}  // namespace

Subject make_subject(const FuzzFlags& /*flags*/, bool /*isolated*/) {
    return {engine_without_limits(), {.balls = 2, .parts = 2, .mass = 1e12}, try_bounce_laws};
}

}  // namespace carom
