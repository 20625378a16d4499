#include <carom/props/laws/generators.hpp>

#include <rapidcheck/detail/TestListenerAdapter.h>

namespace carom {

LawResult try_law(const Law& law, const Bench& bench, std::uint64_t seed, int cases) {
    // RapidCheck's shrinking has no bound of its own, and a hang may take as long as a timeout.
    constexpr int most_shrinks = 1000;
    int shrinks = 0;
    LawResult result;
    std::exception_ptr stop;
    const rc::Gen<Scene> scenes = scenes_for(law.setting, bench.engine);
    const auto property = [&] {
        if (stop || shrinks >= most_shrinks) return true;
        const Scene scene = *scenes;
        std::optional<Finding> finding;
        try {
            finding = law.breach(scene, bench);
        } catch (...) {
            // RapidCheck would take an interrupt or a lost engine for a counterexample.
            stop = std::current_exception();
            return false;
        }
        if (finding) result.counterexample = {scene, *finding};
        if (finding && finding->property == Property::hang) shrinks = most_shrinks;
        ++(result.counterexample ? shrinks : result.cases);
        return !finding;
    };
    // This overload alone reads no global settings, and so prints no seed of its own.
    rc::detail::TestListenerAdapter silent;
    const rc::detail::TestResult verdict = rc::detail::checkTestable(
        property, rc::detail::TestMetadata{}, rc::detail::TestParams{.seed = seed, .maxSuccess = cases},
        silent, std::unordered_map<std::string, rc::detail::Reproduce>{});
    if (stop) std::rethrow_exception(stop);
    if (!result.counterexample && !verdict.is<rc::detail::SuccessResult>()) {
        throw RunError("RapidCheck found no room for a ball in the scenes for " + std::string(law.name) +
                       ".");
    }
    return result;
}

}  // namespace carom
