#include <carom/props/engines/carom_plugin.h>
#include <carom/props/engines/outside/greeting.hpp>
#include <carom/props/engines/outside/outside.hpp>
#include <carom/props/model/errors.hpp>

#include <dlfcn.h>
#include <fmt/format.h>

namespace carom {
namespace {

CaromVec for_c(Vec2 vector) { return {vector.x, vector.y}; }
CaromBox for_c(const Box& box) { return {for_c(box.min), for_c(box.max)}; }
CaromBar for_c(const Bar& bar) { return {for_c(bar.from), for_c(bar.to), bar.radius}; }
CaromPocket for_c(const Pocket& pocket) { return {for_c(pocket.position), pocket.radius}; }

CaromBall for_c(const Ball& ball) {
    return {for_c(ball.position), for_c(ball.velocity), for_c(ball.acceleration), ball.radius, ball.mass};
}

CaromSpring for_c(const Spring& spring) {
    return {spring.a, spring.b, spring.length, spring.stiffness, spring.damping};
}

CaromPhysics for_c(const Physics& physics) {
    return {physics.ball_restitution, physics.wall_restitution, physics.drag, physics.deceleration,
            physics.stop_speed,       for_c(physics.gravity),   physics.step};
}

template <class From, class To>
const To* for_c(const std::vector<From>& from, std::vector<To>& to, std::uint32_t& count) {
    to.clear();
    for (const From& item : from) to.push_back(for_c(item));
    count = std::uint32_t(to.size());
    return to.data();
}

/// A plugin in C++ may let an exception out, and that is the engine's crash, not carom's.
template <class Call>
void call_plugin(const Call& call) {
    try {
        call();
    } catch (const std::exception& error) {
        throw EngineFailure(Property::crash, fmt::format("The engine threw an exception: {}.", error.what()));
    }
}

class PluginEngine final : public Engine {
  public:
    PluginEngine(const CaromPlugin& plugin, Pulse pulse)
        : plugin_(plugin), pulse_(pulse), declaration_(read_greeting(plugin.greeting)) {}
    PluginEngine(const PluginEngine&) = delete;
    PluginEngine& operator=(const PluginEngine&) = delete;
    ~PluginEngine() override { unload(); }

    [[nodiscard]] const Declaration& declaration() const override { return declaration_; }

    void load(const Scene& scene) override {
        unload();
        scene_.physics = for_c(scene.physics);
        scene_.balls = for_c(scene.balls, balls_, scene_.ball_count);
        scene_.boxes = for_c(scene.boxes, boxes_, scene_.box_count);
        scene_.bars = for_c(scene.bars, bars_, scene_.bar_count);
        scene_.pockets = for_c(scene.pockets, pockets_, scene_.pocket_count);
        scene_.springs = for_c(scene.springs, springs_, scene_.spring_count);
        states_.assign(balls_.size(), {});
        call_plugin([&] { world_ = plugin_.load(&scene_); });
        beat(pulse_);
    }

    void set(Index ball, Vec2 position, Vec2 velocity) override {
        states_[ball] = {};
        call_plugin([&] { plugin_.set(world_.value(), ball, for_c(position), for_c(velocity)); });
    }

    void advance(int frames, double dt, std::vector<BallState>& states) override {
        call_plugin([&] {
            for (int frame = 0; frame < frames; ++frame) {
                plugin_.step(world_.value(), dt, states_.data());
                beat(pulse_);
                for (const auto& [position, velocity, sunk] : states_) {
                    states.push_back(sunk != 0
                                         ? BallState{.sunk = true}
                                         : BallState{{position.x, position.y}, {velocity.x, velocity.y}});
                }
            }
        });
    }

  private:
    void unload() {
        if (world_ && plugin_.unload != nullptr) plugin_.unload(*world_);
        world_.reset();
    }

    CaromPlugin plugin_;
    Pulse pulse_;
    Declaration declaration_;
    std::optional<void*> world_;
    CaromScene scene_{};
    std::vector<CaromBall> balls_;
    std::vector<CaromBox> boxes_;
    std::vector<CaromBar> bars_;
    std::vector<CaromPocket> pockets_;
    std::vector<CaromSpring> springs_;
    std::vector<CaromState> states_;
};

}  // namespace

std::unique_ptr<Engine> make_plugin_engine(const std::filesystem::path& path, Pulse pulse) {
    const auto refusal = [&](std::string_view why) {
        return RunError(fmt::format("Can't load the plugin {}: {}.", path.string(), why));
    };
    // A bare file name would be looked for among the system's libraries.
    void* const library = dlopen((std::filesystem::current_path() / path).c_str(), RTLD_NOW | RTLD_LOCAL);
    if (library == nullptr) throw refusal(dlerror());
    const auto entry = reinterpret_cast<decltype(&carom_plugin)>(dlsym(library, "carom_plugin"));
    if (entry == nullptr) throw refusal("it doesn't export carom_plugin(), which carom_plugin.h declares");
    const CaromPlugin* const plugin = entry();
    if (plugin == nullptr) throw refusal("carom_plugin() returned null");
    if (plugin->version != CAROM_PLUGIN_VERSION) {
        throw refusal(
            fmt::format("it was built for version {} of carom_plugin.h, and this carom needs version {}",
                        plugin->version, CAROM_PLUGIN_VERSION));
    }
    if (plugin->greeting == nullptr || plugin->load == nullptr || plugin->set == nullptr ||
        plugin->step == nullptr) {
        throw refusal("none of greeting, load, set and step may be null");
    }
    return std::make_unique<PluginEngine>(*plugin, pulse);
}

}  // namespace carom
