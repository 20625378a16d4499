#include <carom/props/files/scene_file.hpp>
#include <carom/props/files/scene_shape.hpp>

#include <array>

namespace carom::scene_shape {
namespace {

/// Specialised below for every type in a scene.
template <class T>
struct Of;

template <class T>
Slot slot(T& target) {
    return {&Of<T>::shape, &target};
}

template <class T>
Slot slot(std::optional<T>& target) {
    return slot(target.emplace());
}

template <class T>
T& as(void* target) {
    return *static_cast<T*>(target);
}

template <class Record, class T>
T& member_of(void* record, T Record::* member) {
    return as<Record>(record).*member;
}

template <auto member>
constexpr Field may(std::string_view name) {
    Field field{name, [](void* record) { return slot(member_of(record, member)); }};
    if constexpr (requires { member_of(nullptr, member).reset(); }) {
        field.unset = [](void* record) { member_of(record, member).reset(); };
    } else if constexpr (requires { member_of(nullptr, member).clear(); }) {
        field.unset = [](void* record) { member_of(record, member).clear(); };
    }
    return field;
}

template <auto member>
constexpr Field must(std::string_view name) {
    return {name, may<member>(name).open, true};
}

template <class T>
bool take_whole(void* target, double value) {
    const double most = std::min(double(std::numeric_limits<T>::max()), 0x1p53);
    if (value < 0 || value > most || value != std::floor(value)) return false;
    as<T>(target) = T(value);
    return true;
}

bool take_real(void* target, double value) {
    as<double>(target) = value;
    return true;
}

template <>
struct Of<double> {
    static constexpr Shape shape{.expected = "a number", .number = take_real};
};

template <std::unsigned_integral T>
struct Of<T> {
    static constexpr Shape shape{.expected = "a whole number from 0", .number = take_whole<T>};
};

template <>
struct Of<bool> {
    static constexpr Shape shape{.expected = "true or false",
                                 .truth = [](void* target, bool value) { as<bool>(target) = value; }};
};

template <>
struct Of<std::string> {
    static constexpr Shape shape{
        .expected = "text in quotes",
        .text = [](void* target, std::string_view value) { as<std::string>(target) = value; }};
};

template <>
struct Of<Vec2> {
    static Slot axis(void* target, std::size_t i) {
        return slot(i == 0 ? as<Vec2>(target).x : as<Vec2>(target).y);
    }
    static constexpr Shape shape{.expected = "two numbers, as [x, y]", .element = axis, .pair = true};
};

template <class T>
struct Of<std::vector<T>> {
    static Slot append(void* target, std::size_t /*index*/) {
        return slot(as<std::vector<T>>(target).emplace_back());
    }
    static constexpr Shape shape{.expected = "a list in [ ]", .element = append};
};

template <const auto& fields>
struct Record {
    static constexpr Shape shape{.expected = "an object in { }", .fields = fields};
};

constexpr std::array physics_fields{may<&Physics::ball_restitution>("ball_restitution"),
                                    may<&Physics::wall_restitution>("wall_restitution"),
                                    may<&Physics::drag>("drag"),
                                    may<&Physics::deceleration>("deceleration"),
                                    may<&Physics::stop_speed>("stop_speed"),
                                    may<&Physics::gravity>("gravity"),
                                    may<&Physics::step>("step")};
template <>
struct Of<Physics> : Record<physics_fields> {};

constexpr std::array box_fields{must<&Box::min>("min"), must<&Box::max>("max")};
template <>
struct Of<Box> : Record<box_fields> {};

constexpr std::array ball_fields{must<&Ball::position>("position"), must<&Ball::radius>("radius"),
                                 may<&Ball::velocity>("velocity"), may<&Ball::mass>("mass"),
                                 may<&Ball::acceleration>("acceleration")};
template <>
struct Of<Ball> : Record<ball_fields> {};

constexpr std::array bar_fields{must<&Bar::from>("from"), must<&Bar::to>("to"), may<&Bar::radius>("radius")};
template <>
struct Of<Bar> : Record<bar_fields> {};

constexpr std::array pocket_fields{must<&Pocket::position>("position"), must<&Pocket::radius>("radius")};
template <>
struct Of<Pocket> : Record<pocket_fields> {};

Slot spring_end(void* spring, std::size_t i) {
    return slot(i == 0 ? as<Spring>(spring).a : as<Spring>(spring).b);
}
constexpr Shape spring_ends{.expected = "two ball numbers, as [0, 1]", .element = spring_end, .pair = true};
constexpr std::array spring_fields{
    Field{"balls", [](void* spring) { return Slot{&spring_ends, spring}; }, true},
    must<&Spring::length>("length"), must<&Spring::stiffness>("stiffness"), may<&Spring::damping>("damping")};
template <>
struct Of<Spring> : Record<spring_fields> {};

constexpr std::array shot_fields{may<&Shot::ball>("ball"), must<&Shot::velocity>("velocity"),
                                 may<&Shot::time>("time")};
template <>
struct Of<Shot> : Record<shot_fields> {};

constexpr std::array expected_ball_fields{may<&ExpectedBall::position>("position"),
                                          may<&ExpectedBall::velocity>("velocity"),
                                          may<&ExpectedBall::sunk>("sunk")};
template <>
struct Of<ExpectedBall> : Record<expected_ball_fields> {};

constexpr std::array expect_fields{may<&Expectation::within>("within"),
                                   may<&Expectation::collisions>("collisions"),
                                   may<&Expectation::balls>("balls")};
template <>
struct Of<Expectation> : Record<expect_fields> {};

constexpr Shape format_shape{.expected = "1 (a higher format needs a newer carom)",
                             .number = [](void*, double value) { return value == scene_format; }};
constexpr Shape schema_shape{.expected = "text in quotes", .text = [](void*, std::string_view) {}};

constexpr std::array scene_fields{Field{"format", [](void*) { return Slot{&format_shape}; }},
                                  may<&Scene::name>("name"),
                                  may<&Scene::note>("note"),
                                  may<&Scene::physics>("physics"),
                                  may<&Scene::bounds>("bounds"),
                                  must<&Scene::balls>("balls"),
                                  may<&Scene::boxes>("boxes"),
                                  may<&Scene::bars>("bars"),
                                  may<&Scene::pockets>("pockets"),
                                  may<&Scene::springs>("springs"),
                                  may<&Scene::home>("home"),
                                  may<&Scene::shots>("shots"),
                                  may<&Scene::duration>("duration"),
                                  may<&Scene::expect>("expect"),
                                  Field{"$schema", [](void*) { return Slot{&schema_shape}; }}};

}  // namespace

Slot slot_for(Scene& scene) { return {&Record<scene_fields>::shape, &scene}; }

}  // namespace carom::scene_shape
