#include <carom/props/bench/scenes.hpp>
#include <carom/props/engines/builtin.hpp>
#include <carom/props/families/family.hpp>
#include <carom/props/play.hpp>

#include <fmt/format.h>

// Plays every family on both solvers, and fails unless all of it ends on the pinned bits. It needs no test
// library, so that it can be built for any machine.
namespace {

/// Changes only when a solver or a family is meant to.
constexpr std::uint64_t pinned_digest = 0x9e184eee04e6d2f0;

}  // namespace

int main() {
    std::uint64_t digest = 0;
    for (const auto& engine : {carom::make_exact_engine(), carom::make_step_engine()}) {
        carom::Player player(*engine);
        const auto add = [&](const carom::Scene& scene) {
            digest = 31 * digest + player.play(scene, {.rerun = false}).digest;
        };
        for (const carom::Family* family : carom::all_families()) {
            for (std::uint64_t seed = 1; seed <= 30; ++seed) {
                add(carom::deal_table(*family, seed, {engine->declaration()}));
            }
        }
        carom::Scene gas = carom::gas_scene(500, 0.3);
        gas.duration = 2;
        add(gas);
    }
    fmt::print("digest {:016x}, pinned {:016x}\n", digest, pinned_digest);
    return digest == pinned_digest ? 0 : 1;
}
