#include <carom/props/search/edit/retune.hpp>

#include <carom/props/model/validity.hpp>
#include <carom/props/search/edit/demands.hpp>
#include <carom/props/search/edit/erase.hpp>
#include <carom/props/search/edit/variations.hpp>

namespace carom {

std::optional<Scene> retuned(const Scene& scene, const Declaration& engine) {
    if (!engine.table || !why_unplayable(scene, engine)) return std::nullopt;
    Scene now = *engine.table;
    if (now.boxes.size() != scene.boxes.size() || now.bars.size() != scene.bars.size() ||
        now.pockets.size() != scene.pockets.size() || now.springs.size() != scene.springs.size()) {
        return std::nullopt;
    }
    now.name = scene.name;
    now.note = scene.note;
    now.balls = scene.balls;
    now.shots = scene.shots;
    now.duration = scene.duration;
    now.expect.reset();
    take_kinds_of_ball(now, *engine.table);
    // Larger balls, or a wall that has moved, need a little room.
    const double allowed = deepest_overlap(scene) + 1e-6;
    if (deepest_overlap(now) > allowed + stepping::overlap) return std::nullopt;
    if (deepest_overlap(now) > allowed) now = parted(std::move(now));
    if (deepest_overlap(now) > allowed || !is_valid(now) || why_unplayable(now, engine)) return std::nullopt;
    return now;
}

}  // namespace carom
