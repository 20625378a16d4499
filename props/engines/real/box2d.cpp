// Box2D 2.4 with the settings that its manual advises, and no sleeping, which would end a slow roll early.
#include <carom/props/engines/real/adapter.hpp>

#include <box2d/box2d.h>

namespace carom::real {
namespace {

/// Box2D is tuned for bodies of 0.1 to 10 m. A power of two scales without rounding.
constexpr double units_a_metre = 64;
constexpr int velocity_iterations = 8;
constexpr int position_iterations = 3;

float metres(double units) { return float(units / units_a_metre); }
b2Vec2 metres(CaromVec units) { return {metres(units.x), metres(units.y)}; }
CaromVec units(b2Vec2 metres) { return {metres.x * units_a_metre, metres.y * units_a_metre}; }

void attach(b2Body& body, const b2Shape& shape) {
    b2FixtureDef fixture;
    fixture.shape = &shape;
    fixture.friction = 0;
    body.CreateFixture(&fixture);
}

void attach_circle(b2Body& body, CaromVec centre, double radius) {
    b2CircleShape circle;
    circle.m_p = metres(centre);
    circle.m_radius = metres(radius);
    attach(body, circle);
}

void attach_box(b2Body& ground, const CaromBox& box) {
    b2PolygonShape polygon;
    const b2Vec2 half = 0.5F * (metres(box.max) - metres(box.min));
    polygon.SetAsBox(half.x, half.y, metres(box.min) + half, 0);
    // A polygon's skin would move the wall out by a centimetre. It is there to keep polygons apart.
    polygon.m_radius = 0;
    attach(ground, polygon);
}

void attach_bar(b2Body& ground, const CaromBar& bar) {
    if (metres(bar.from) == metres(bar.to)) return attach_circle(ground, bar.from, bar.radius);
    b2EdgeShape edge;
    edge.SetTwoSided(metres(bar.from), metres(bar.to));
    edge.m_radius = metres(bar.radius);
    attach(ground, edge);
}

class Box2dWorld : b2ContactListener {
  public:
    explicit Box2dWorld(const CaromScene& scene) : scene_(scene), world_(metres(scene.physics.gravity)) {
        world_.SetAllowSleeping(false);
        world_.SetContactListener(this);
        // Thrust is steady, so it is applied once.
        world_.SetAutoClearForces(false);
        const b2BodyDef fixed;
        ground_ = world_.CreateBody(&fixed);
        for (const CaromBox& box : std::span(scene.boxes, scene.box_count)) attach_box(*ground_, box);
        for (const CaromBar& bar : std::span(scene.bars, scene.bar_count)) attach_bar(*ground_, bar);
        for (const CaromBall& ball : std::span(scene.balls, scene.ball_count)) add(ball);
    }

    void place(uint32_t ball, CaromVec position, CaromVec velocity) {
        balls_[ball]->SetTransform(metres(position), 0);
        balls_[ball]->SetLinearVelocity(metres(velocity));
        balls_[ball]->SetEnabled(true);
    }

    void remove(uint32_t ball) { balls_[ball]->SetEnabled(false); }
    void stop(uint32_t ball) { balls_[ball]->SetLinearVelocity({0, 0}); }
    void step(double dt) { world_.Step(float(dt), velocity_iterations, position_iterations); }

    [[nodiscard]] CaromState state(uint32_t ball) const {
        return {units(balls_[ball]->GetPosition()), units(balls_[ball]->GetLinearVelocity())};
    }

  private:
    void add(const CaromBall& ball) {
        b2BodyDef definition;
        definition.type = b2_dynamicBody;
        definition.position = metres(ball.position);
        definition.linearVelocity = metres(ball.velocity);
        definition.linearDamping = float(scene_.physics.drag);
        definition.fixedRotation = true;
        b2Body& body = *balls_.emplace_back(world_.CreateBody(&definition));
        attach_circle(body, {0, 0}, ball.radius);
        const b2MassData mass{float(ball.mass), {0, 0}, 0};
        body.SetMassData(&mass);
        body.ApplyForceToCenter(mass.mass * metres(ball.acceleration), true);
    }

    /// Box2D would take the larger restitution of the two fixtures.
    void BeginContact(b2Contact* contact) override {
        const bool wall =
            contact->GetFixtureA()->GetBody() == ground_ || contact->GetFixtureB()->GetBody() == ground_;
        contact->SetRestitution(
            float(wall ? scene_.physics.wall_restitution : scene_.physics.ball_restitution));
    }

    const CaromScene& scene_;
    b2World world_;
    b2Body* ground_ = nullptr;
    std::vector<b2Body*> balls_;
};

// Box2D doesn't bounce below 1 m/s.
constexpr CaromPlugin box2d_plugin = Adapter<Box2dWorld>::plugin(R"({"carom": 1, "name": "box2d",
    "supports": ["bars", "pockets", "radii", "masses", "drag", "stop_speed", "gravity", "acceleration"],
    "tolerance": {"bounce_threshold": 64}})");

}  // namespace
}  // namespace carom::real

const CaromPlugin* carom_plugin() { return &carom::real::box2d_plugin; }
