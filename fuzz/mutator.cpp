#include <carom/fuzz/mutator.hpp>

namespace carom {

Vec2 Draft::any_direction() {
    if (random.chance(0.5)) return random.unit_vector();
    return direction({double(random.integer(-1, 1)), double(random.integer(-1, 1))});
}

double Draft::any_speed() {
    const double share = random.pick({1.0, random.uniform(), random.uniform(), random.spread(1e-6, 1)});
    return share * engine.max_speed;
}

double Draft::any_gap(double scale) {
    return random.chance(0.4) ? 0 : random.sign() * scale * random.spread(1e-16, 0.1);
}

void mutate_raw_scene(Scene& raw, const Declaration& engine, const Room& room, std::uint64_t seed) {
    Draft draft{raw, engine, room, Random(seed)};
    if (raw.balls.empty()) {
        raw.balls = {{draft.any_point(), 12, draft.any_speed() * draft.any_direction()}};
        raw.duration = room.duration / 4;
    }
    tame(raw, engine, room);
    const int moves = draft.random.pick({1, 1, 1, 2, 2, 3, 5});
    for (int i = 0; i < moves; ++i) {
        const std::span<const Move> kind = draft.random.chance(0.5) ? part_moves() : geometry_moves();
        kind[draft.any_below(kind.size())](draft);
    }
}

void cross_raw_scenes(Scene& raw, const Scene& other, std::uint64_t seed) {
    Random random(seed);
    switch (random.integer(0, 2)) {
        case 0:
            raw.physics = other.physics;
            break;
        case 1:
            raw.boxes = other.boxes;
            raw.bars = other.bars;
            raw.pockets = other.pockets;
            raw.bounds = other.bounds;
            break;
        default:
            for (const Ball& ball : other.balls) {
                if (random.chance(0.5)) raw.balls.push_back(ball);
            }
    }
}

}  // namespace carom
