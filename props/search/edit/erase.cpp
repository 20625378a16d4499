#include <carom/props/search/edit/erase.hpp>

namespace carom {

void erase_balls(Scene& scene, const Declaration& engine, const Doomed& doomed) {
    std::vector<Index> renumbered(scene.balls.size());
    Index kept = 0;
    for (Index i = 0; i < renumbered.size(); ++i) renumbered[i] = doomed(i) ? no_index : kept++;
    erase_parts(scene.balls, [&](Index ball) { return renumbered[ball] == no_index; });
    for (Shot& shot : scene.shots) shot.ball = renumbered[shot.ball];
    for (Spring& spring : scene.springs) {
        spring.a = renumbered[spring.a];
        spring.b = renumbered[spring.b];
    }
    std::erase_if(scene.shots, [](const Shot& shot) { return shot.ball == no_index; });
    std::erase_if(scene.springs,
                  [](const Spring& spring) { return spring.a == no_index || spring.b == no_index; });
    if (engine.table) take_kinds_of_ball(scene, *engine.table);
}

void erase_walls(Scene& scene, const Doomed& doomed) {
    const auto boxes = Index(scene.boxes.size());
    erase_parts(scene.boxes, doomed);
    erase_parts(scene.bars, [&](Index bar) { return doomed(boxes + bar); });
}

void take_kinds_of_ball(Scene& scene, const Scene& table) {
    for (std::size_t i = 0; i < scene.balls.size() && !table.balls.empty(); ++i) {
        Ball kind = table.balls[std::min(i, table.balls.size() - 1)];
        kind.position = scene.balls[i].position;
        kind.velocity = scene.balls[i].velocity;
        scene.balls[i] = kind;
    }
}

}  // namespace carom
