#include <carom/props/search/edit/erase.hpp>
#include <carom/props/search/shrink/shrinker.hpp>

namespace carom {
namespace {

/// One of a scene's lists.
struct PartList {
    std::size_t (*count)(const Scene&);
    std::function<void(Scene&, const Doomed&)> erase;
};

template <auto list>
PartList plain_list() {
    return {[](const Scene& scene) { return (scene.*list).size(); },
            [](Scene& scene, const Doomed& doomed) { erase_parts(scene.*list, doomed); }};
}

/// Drops runs of parts, from all of them down to one at a time, as in delta debugging (Zeller and
/// Hildebrandt 2002).
bool drop_runs(Shrinker& shrinker, const PartList& list) {
    const std::size_t before = list.count(shrinker.scene());
    for (std::size_t run = before; run > 0; run = run > 1 ? (run + 1) / 2 : 0) {
        // From the end, so that a drop doesn't renumber the parts still to be tried.
        for (std::size_t end = list.count(shrinker.scene()); end > 0 && !shrinker.spent();
             end -= std::min(run, end)) {
            shrinker.attempt_edit([&](Scene& scene) {
                list.erase(scene, [&](Index part) { return part < end && part + run >= end; });
            });
        }
    }
    return list.count(shrinker.scene()) < before;
}

/// Marks all but the `keep` smallest of `distances`.
Doomed all_but_nearest(std::vector<double> distances, std::size_t keep) {
    std::vector<double> sorted = distances;
    std::ranges::sort(sorted);
    return [distances = std::move(distances), reach = sorted[keep - 1]](Index part) {
        return distances[part] > reach;
    };
}

/// From each ball to the nearest guilty one.
std::vector<double> distances_to_guilty(const Scene& scene, const std::vector<Index>& guilty) {
    std::vector<double> distances(scene.balls.size(), infinity);
    for (std::size_t i = 0; i < distances.size(); ++i) {
        for (const Index other : guilty) {
            distances[i] =
                std::min(distances[i], length(scene.balls[i].position - scene.balls[other].position));
        }
    }
    return distances;
}

}  // namespace

bool keep_only_the_guilty(Shrinker& shrinker) {
    const std::vector<Index> guilty = shrinker.finding().balls;
    // Measuring from a whole crowd would cost its square.
    if (guilty.empty() || guilty.size() > 64) return false;
    const std::vector<double> distances = distances_to_guilty(shrinker.scene(), guilty);
    for (std::size_t keep = guilty.size(); keep < distances.size(); keep *= 2) {
        const auto edit = [&](Scene& scene) {
            erase_balls(scene, shrinker.engine(), all_but_nearest(distances, keep));
        };
        if (shrinker.attempt_edit(edit)) return true;
    }
    return false;
}

bool keep_one_or_two(Shrinker& shrinker) {
    const Index balls = ball_count(shrinker.scene());
    if (!shrinker.finding().balls.empty() || balls <= 2 || balls > 24) return false;
    for (Index apart = 0; apart < balls; ++apart) {
        for (Index first = 0; first + apart < balls; ++first) {
            const Doomed others = [&](Index ball) { return ball != first && ball != first + apart; };
            if (shrinker.attempt_edit([&](Scene& scene) { erase_balls(scene, shrinker.engine(), others); })) {
                return true;
            }
        }
    }
    return false;
}

bool drop_parts(Shrinker& shrinker) {
    bool simpler = drop_runs(shrinker, plain_list<&Scene::shots>());
    simpler |= drop_runs(shrinker, plain_list<&Scene::springs>());
    simpler |= drop_runs(shrinker, {[](const Scene& scene) { return scene.balls.size(); },
                                    [&](Scene& scene, const Doomed& doomed) {
                                        erase_balls(scene, shrinker.engine(), doomed);
                                    }});
    if (shrinker.walls_are_fixed()) return simpler;
    simpler |= shrinker.attempt_edit([](Scene& scene) { scene.bounds.reset(); });
    simpler |= drop_runs(shrinker, plain_list<&Scene::pockets>());
    simpler |=
        drop_runs(shrinker, {[](const Scene& scene) { return std::size_t{wall_count(scene)}; }, erase_walls});
    return simpler;
}

bool drop_far_walls(Shrinker& shrinker) {
    const Scene& scene = shrinker.scene();
    // When every solver escapes too, the table has a leak, and all of its walls are needed to show it.
    if (shrinker.engine().table || !shrinker.has_controls() || shrinker.finding().balls.empty()) return false;
    const Vec2 ball = scene.balls[shrinker.finding().balls.front()].position;
    std::vector<double> distances;
    for (Index wall = 0; wall < wall_count(scene); ++wall) {
        distances.push_back(distance_to_wall(scene, wall, ball));
    }
    const bool simpler = shrinker.attempt_edit([](Scene& edited) { edited.pockets.clear(); });
    for (std::size_t keep = 1; keep < distances.size(); keep *= 2) {
        if (shrinker.attempt_edit(
                [&](Scene& edited) { erase_walls(edited, all_but_nearest(distances, keep)); })) {
            return true;
        }
    }
    return simpler;
}

}  // namespace carom
