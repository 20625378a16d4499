// A small fixed-step engine for balls on a table, as a carom plugin.
#include "carom_plugin.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace {

const char* const kGreeting =
    "{\"carom\": 1, \"name\": \"tabletop\", \"supports\": [\"radii\", \"masses\", \"bars\", \"pockets\", "
    "\"springs\", \"drag\", \"deceleration\", \"stop_speed\", \"gravity\", \"acceleration\"]}";

constexpr int kMaxSubsteps = 64;
constexpr int kSolverPasses = 12;
constexpr double kMaxTravel = 0.2;       // Radii a substep.
constexpr double kMaxSpringPhase = 0.1;  // Radians a substep.
constexpr double kPairMargin = 1.25;     // Balls this near, in summed radii, are given to the solver.

using Vec = CaromVec;

Vec operator+(Vec a, Vec b) { return {a.x + b.x, a.y + b.y}; }
Vec operator-(Vec a, Vec b) { return {a.x - b.x, a.y - b.y}; }
Vec operator*(Vec a, double k) { return {a.x * k, a.y * k}; }
Vec operator/(Vec a, double k) { return {a.x / k, a.y / k}; }
Vec& operator+=(Vec& a, Vec b) { return a = a + b; }
Vec& operator-=(Vec& a, Vec b) { return a = a - b; }
double dot(Vec a, Vec b) { return a.x * b.x + a.y * b.y; }
double lengthSq(Vec a) { return dot(a, a); }
double length(Vec a) { return std::sqrt(dot(a, a)); }
bool isZero(Vec a) { return a.x == 0 && a.y == 0; }

struct Ball {
    Vec pos{}, vel{}, lastPos{}, thrust{}, force{};
    double radius = 0, mass = 0, invMass = 0;
    bool sunk = false, resting = false;
};

struct Bar {
    Vec from, to;
    double radius;
    CaromBox bounds;
};

struct Contact {
    Vec normal;
    double depth;
};

struct GridEntry {
    std::pair<long, long> cell;  // Row, column.
    std::size_t ball;
    auto operator<=>(const GridEntry&) const = default;
};

Vec closestOnSegment(Vec from, Vec to, Vec point) {
    const Vec along = to - from;
#if BUG_23
    const double t = dot(point - from, along) / lengthSq(along);
#else
    const double t = isZero(along) ? 0.0 : dot(point - from, along) / lengthSq(along);
#endif
    return from + along * std::clamp(t, 0.0, 1.0);
}

bool nearBox(const CaromBox& box, Vec point, double reach) {
    if (point.x + reach < box.min.x || point.x - reach > box.max.x) return false;
#if BUG_8
    if (point.y + reach < box.min.y || point.y > box.max.y) return false;
#else
    if (point.y + reach < box.min.y || point.y - reach > box.max.y) return false;
#endif
    return true;
}

// The way out for a ball whose centre is inside a box.
Contact nearestFace(const Ball& ball, const CaromBox& box) {
    const Contact faces[] = {{{-1, 0}, ball.pos.x - box.min.x + ball.radius},
                             {{1, 0}, box.max.x - ball.pos.x + ball.radius},
                             {{0, -1}, ball.pos.y - box.min.y + ball.radius},
                             {{0, 1}, box.max.y - ball.pos.y + ball.radius}};
    return std::ranges::min(faces, {}, &Contact::depth);
}

std::optional<Contact> boxContact(const Ball& ball, const CaromBox& box) {
    if (!nearBox(box, ball.pos, ball.radius)) return std::nullopt;
    const Vec closest{std::clamp(ball.pos.x, box.min.x, box.max.x),
                      std::clamp(ball.pos.y, box.min.y, box.max.y)};
    const Vec offset = ball.pos - closest;
    const double dist = length(offset);
    if (dist >= ball.radius) return std::nullopt;
    if (dist == 0) return nearestFace(ball, box);
#if BUG_31
    const Vec normal = std::abs(offset.x) > std::abs(offset.y) ? Vec{std::copysign(1.0, offset.x), 0}
                                                               : Vec{0, std::copysign(1.0, offset.y)};
#else
    const Vec normal = offset / dist;
#endif
    return Contact{normal, ball.radius - dist};
}

std::optional<Contact> barContact(const Ball& ball, const Bar& bar) {
    if (!nearBox(bar.bounds, ball.pos, ball.radius)) return std::nullopt;
    const Vec offset = ball.pos - closestOnSegment(bar.from, bar.to, ball.pos);
    const double dist = length(offset);
#if BUG_14
    const double reach = ball.radius + bar.radius / 2;
#else
    const double reach = ball.radius + bar.radius;
#endif
    if (dist >= reach) return std::nullopt;
    return Contact{dist == 0 ? Vec{0, -1} : offset / dist, reach - dist};
}

class World {
  public:
    explicit World(const CaromScene& scene) : physics_(scene.physics) {
#ifdef OFF_DRAG
        physics_.drag *= OFF_DRAG;
#endif
#ifdef OFF_GRAVITY
        physics_.gravity = physics_.gravity * (OFF_GRAVITY);
#endif
#ifdef OFF_WALL_RESTITUTION
        physics_.wall_restitution *= OFF_WALL_RESTITUTION;
#endif
#ifdef OFF_BALL_RESTITUTION
        physics_.ball_restitution *= OFF_BALL_RESTITUTION;
#endif
        for (const CaromBall& ball : std::span(scene.balls, scene.ball_count)) addBall(ball);
        for (const CaromBar& bar : std::span(scene.bars, scene.bar_count)) addBar(bar);
        for (const CaromSpring& spring : std::span(scene.springs, scene.spring_count)) addSpring(spring);
        boxes_.assign(scene.boxes, scene.boxes + scene.box_count);
        pockets_.assign(scene.pockets, scene.pockets + scene.pocket_count);
    }

    void shoot(std::size_t index, Vec position, Vec velocity) {
        Ball& ball = balls_[index];
        ball.pos = position;
#if BUG_19
        ball.vel += velocity;
#else
        ball.vel = velocity;
#endif
#if BUG_36
        ball.resting = false;
#else
        ball.resting = ball.sunk = false;
#endif
    }

    void step(double dt) {
        const int count = substepCount(dt);
        const double h = dt / count;
#if BUG_5
        dragFactor_ = std::exp(-physics_.drag * dt);
#else
        dragFactor_ = std::exp(-physics_.drag * h);
#endif
#if BUG_27
        for (double t = 0; t < dt; t += h) substep(h);
#else
        for (int i = 0; i < count; ++i) substep(h);
#endif
    }

    void report(CaromState* out) const {
        for (const Ball& ball : balls_) *out++ = {ball.pos, ball.vel, ball.sunk ? 1 : 0};
    }

  private:
    void addBall(const CaromBall& source) {
        Ball ball{.pos = source.position, .vel = source.velocity, .thrust = source.acceleration};
        ball.radius = source.radius;
#ifdef OFF_RADIUS
        ball.radius *= OFF_RADIUS;
#endif
        ball.mass = source.mass;
        ball.invMass = 1 / source.mass;
        minRadius_ = std::min(minRadius_, ball.radius);
#if BUG_11
        cellSize_ = 2 * kPairMargin * minRadius_;
#else
        cellSize_ = std::max(cellSize_, 2 * kPairMargin * ball.radius);
#endif
        balls_.push_back(ball);
    }

    void addBar(const CaromBar& source) {
        const Vec from = source.from, to = source.to, pad{source.radius, source.radius};
#if BUG_33
        const auto [top, bottom] = std::pair(from.y, to.y);
#else
        const auto [top, bottom] = std::minmax(from.y, to.y);
#endif
        const auto [left, right] = std::minmax(from.x, to.x);
        bars_.push_back({from, to, source.radius, {Vec{left, top} - pad, Vec{right, bottom} + pad}});
    }

    void addSpring(CaromSpring spring) {
#ifdef OFF_STIFFNESS
        spring.stiffness *= OFF_STIFFNESS;
#endif
        const double invMass = balls_[spring.a].invMass + balls_[spring.b].invMass;
        springRate_ =
            std::max({springRate_, std::sqrt(spring.stiffness * invMass), spring.damping * invMass});
        springs_.push_back(spring);
    }

    // Enough that no ball moves far, and no spring swings far, in one substep.
    int substepCount(double dt) const {
        double fastest = 0;
        for (const Ball& ball : balls_) {
            if (!ball.sunk) fastest = std::max(fastest, length(ball.vel));
        }
        const double needed =
            dt * std::max(fastest / (kMaxTravel * minRadius_), springRate_ / kMaxSpringPhase);
#if BUG_2
        return static_cast<int>(std::min<double>(std::ceil(needed), kMaxSubsteps));
#else
        return static_cast<int>(std::clamp<double>(std::ceil(needed), 1, kMaxSubsteps));
#endif
    }

    void substep(double h) {
        for (Ball& ball : balls_) applyBodyForces(ball);
        for (const CaromSpring& spring : springs_) applySpring(spring);
        for (Ball& ball : balls_) {
            if (!ball.sunk) integrate(ball, h);
        }
        buildGrid();
        findPairs();
        solveContacts();
        for (Ball& ball : balls_) {
            if (!ball.sunk) checkPockets(ball);
        }
    }

    void applyBodyForces(Ball& ball) const {
#if BUG_16
        ball.force = physics_.gravity;
#else
        ball.force = physics_.gravity * ball.mass;
#endif
#if BUG_39
        if (!isZero(ball.vel)) ball.force += ball.thrust * ball.mass;
#else
        ball.force += ball.thrust * ball.mass;
#endif
    }

    void applySpring(const CaromSpring& spring) {
        Ball& a = balls_[spring.a];
        Ball& b = balls_[spring.b];
        if (a.sunk || b.sunk) return;
        const double dist = length(b.pos - a.pos);
        if (dist == 0) return;
        const Vec axis = (b.pos - a.pos) / dist;
#if BUG_7
        const double stretch = std::abs(dist - spring.length);
#else
        const double stretch = dist - spring.length;
#endif
#if BUG_25
        const Vec damper = (b.vel - a.vel) * spring.damping;
#else
        const Vec damper = axis * (dot(b.vel - a.vel, axis) * spring.damping);
#endif
        const Vec pull = axis * (spring.stiffness * stretch) + damper;
#if BUG_34
        a.force = pull;
#else
        a.force += pull;
#endif
        b.force -= pull;
    }

    void integrate(Ball& ball, double h) const {
        ball.lastPos = ball.pos;
        if (ball.resting && isZero(ball.force)) return;
        ball.vel += ball.force * (ball.invMass * h);
        applyFriction(ball, h);
        settle(ball);
#if BUG_12
        ball.pos += Vec{std::round(ball.vel.x * h * 100), std::round(ball.vel.y * h * 100)} / 100;
#else
        ball.pos += ball.vel * h;
#endif
    }

    void applyFriction(Ball& ball, double h) const {
        ball.vel = ball.vel * dragFactor_;
        const double speed = length(ball.vel);
        if (speed == 0) return;
#if BUG_29
        const double loss = physics_.deceleration * h;
#else
        const double loss = std::min(physics_.deceleration * h, speed);
#endif
#if BUG_3
        ball.vel -= Vec{std::copysign(loss, ball.vel.x), std::copysign(loss, ball.vel.y)};
#else
        ball.vel = ball.vel * (1 - loss / speed);
#endif
    }

    void settle(Ball& ball) const {
#if BUG_21
        const bool slow = lengthSq(ball.vel) <= physics_.stop_speed;
#else
        const bool slow = length(ball.vel) <= physics_.stop_speed;
#endif
#if BUG_38
        ball.resting = slow;
#else
        ball.resting = slow && isZero(ball.force);
#endif
        if (ball.resting) ball.vel = {0, 0};
    }

    void checkPockets(Ball& ball) const {
#if BUG_9
        for (std::size_t i = 0; i + 1 < pockets_.size(); ++i) {
#else
        for (std::size_t i = 0; i < pockets_.size(); ++i) {
#endif
            const CaromPocket& pocket = pockets_[i];
            const Vec nearest = closestOnSegment(ball.lastPos, ball.pos, pocket.position);
#if BUG_30
            if (length(nearest - pocket.position) < pocket.radius + ball.radius) {
#else
            if (length(nearest - pocket.position) < pocket.radius) {
#endif
                ball.sunk = true;
                ball.vel = {0, 0};
                return;
            }
        }
    }

    void buildGrid() {
        grid_.clear();
        for (std::size_t i = 0; i < balls_.size(); ++i) {
            const Ball& ball = balls_[i];
#if BUG_17
            if (ball.sunk) break;
#else
            if (ball.sunk) continue;
#endif
            const Vec at = ball.pos / cellSize_;
            grid_.push_back({{std::lrint(std::floor(at.y)), std::lrint(std::floor(at.x))}, i});
        }
        std::ranges::sort(grid_);
    }

    // Each cell looks at half of its neighbours, so that a pair is found once.
    void findPairs() {
#if BUG_1
        static constexpr std::pair<long, long> kNeighbours[] = {{0, 0}, {0, 1}, {1, 0}, {1, 1}};
#else
        static constexpr std::pair<long, long> kNeighbours[] = {{0, 0}, {0, 1}, {1, -1}, {1, 0}, {1, 1}};
#endif
        pairs_.clear();
        for (auto entry = grid_.begin(); entry != grid_.end(); ++entry) {
            for (const auto& [down, across] : kNeighbours) {
                const std::pair cell{entry->cell.first + down, entry->cell.second + across};
                auto other = std::ranges::lower_bound(entry + 1, grid_.end(), cell, {}, &GridEntry::cell);
#if BUG_24
                if (other != grid_.end() && other->cell == cell) addPair(entry->ball, other->ball);
#else
                for (; other != grid_.end() && other->cell == cell; ++other)
                    addPair(entry->ball, other->ball);
#endif
            }
        }
    }

    void addPair(std::size_t i, std::size_t j) {
        const double reach = kPairMargin * (balls_[i].radius + balls_[j].radius);
        const Vec offset = balls_[j].pos - balls_[i].pos;
#if BUG_40
        if (std::abs(offset.x) + std::abs(offset.y) < reach) pairs_.emplace_back(i, j);
#else
        if (lengthSq(offset) < reach * reach) pairs_.emplace_back(i, j);
#endif
    }

    // Parting two balls can push one into a third or into a wall, so go round until all is clear.
    void solveContacts() {
        for (int pass = 0; pass < kSolverPasses; ++pass) {
            bool touched = false;
            for (const auto& [i, j] : pairs_) touched |= collideBalls(balls_[i], balls_[j]);
            for (Ball& ball : balls_) {
#if BUG_13
                if (!ball.sunk) touched = touched || collideWalls(ball);
#else
                if (!ball.sunk) touched |= collideWalls(ball);
#endif
            }
            if (!touched) break;
        }
    }

    bool collideBalls(Ball& a, Ball& b) const {
        const Vec offset = b.pos - a.pos;
        const double dist = length(offset);
#if BUG_32
        const double reach = 2 * a.radius;
#else
        const double reach = a.radius + b.radius;
#endif
        if (dist >= reach) return false;
#if BUG_6
        const Vec normal = offset / reach;
#else
        const Vec normal = dist == 0 ? Vec{1, 0} : offset / dist;
#endif
        separate(a, b, normal, reach - dist);
        exchangeImpulse(a, b, normal);
        return true;
    }

    static void separate(Ball& a, Ball& b, Vec normal, double depth) {
#if BUG_20
        const double share = a.mass / (a.mass + b.mass);
#else
        const double share = b.mass / (a.mass + b.mass);
#endif
        a.pos -= normal * (depth * share);
#if BUG_37
        b.pos -= normal * (depth * (1 - share));
#else
        b.pos += normal * (depth * (1 - share));
#endif
    }

    void exchangeImpulse(Ball& a, Ball& b, Vec normal) const {
#if BUG_10
        const double closing = std::abs(dot(a.vel - b.vel, normal));
#else
        const double closing = dot(a.vel - b.vel, normal);
#endif
        if (closing <= 0) return;
#if BUG_28
        const double impulse = 2 * physics_.ball_restitution * closing / (a.invMass + b.invMass);
#else
        const double impulse = (1 + physics_.ball_restitution) * closing / (a.invMass + b.invMass);
#endif
        a.vel -= normal * (impulse * a.invMass);
#if BUG_15
        b.vel += normal * (impulse * a.invMass);
#else
        b.vel += normal * (impulse * b.invMass);
#endif
#if BUG_4
        b.resting = false;
#else
        a.resting = b.resting = false;
#endif
    }

    // The deepest contact goes first, or a ball would catch on the seam between two walls.
    bool collideWalls(Ball& ball) const {
        std::optional<Contact> deepest;
        const auto consider = [&](std::optional<Contact> contact) {
#if BUG_35
            if (contact && (!deepest || contact->depth < deepest->depth)) deepest = contact;
#else
            if (contact && (!deepest || contact->depth > deepest->depth)) deepest = contact;
#endif
        };
        for (const CaromBox& box : boxes_) consider(boxContact(ball, box));
        for (const Bar& bar : bars_) consider(barContact(ball, bar));
        if (!deepest) return false;
        ball.pos += deepest->normal * deepest->depth;
        bounce(ball, deepest->normal);
        return true;
    }

    void bounce(Ball& ball, Vec normal) const {
        const double approach = dot(ball.vel, normal);
#if BUG_22
        if (approach >= -20) return;
#else
        if (approach >= 0) return;
#endif
#if BUG_18
        const double restitution = std::min(physics_.wall_restitution, physics_.ball_restitution);
#else
        const double restitution = physics_.wall_restitution;
#endif
#if BUG_26
        ball.vel = (ball.vel - normal * (2 * approach)) * restitution;
#else
        ball.vel -= normal * ((1 + restitution) * approach);
#endif
    }

    CaromPhysics physics_;
    std::vector<Ball> balls_;
    std::vector<CaromBox> boxes_;
    std::vector<Bar> bars_;
    std::vector<CaromPocket> pockets_;
    std::vector<CaromSpring> springs_;
    std::vector<GridEntry> grid_;
    std::vector<std::pair<std::size_t, std::size_t>> pairs_;
    double minRadius_ = std::numeric_limits<double>::infinity();
    double cellSize_ = 0, springRate_ = 0, dragFactor_ = 1;
};

}  // namespace

const CaromPlugin* carom_plugin() {
    static const CaromPlugin plugin = {
        CAROM_PLUGIN_VERSION,
        kGreeting,
        [](const CaromScene* scene) -> void* { return new World(*scene); },
        [](void* world, uint32_t ball, CaromVec position, CaromVec velocity) {
            static_cast<World*>(world)->shoot(ball, position, velocity);
        },
        [](void* world, double dt, CaromState* balls) {
            static_cast<World*>(world)->step(dt);
            static_cast<World*>(world)->report(balls);
        },
        [](void* world) { delete static_cast<World*>(world); },
    };
    return &plugin;
}
