#include <carom/props/search/bugs/constants.hpp>

#include <carom/props/search/bugs/kinship.hpp>
#include <carom/props/search/edit/rounding.hpp>

namespace carom {
namespace {

/// A number of a scene that an engine may have wrong.
struct Constant {
    std::string_view key;
    std::string_view noun;
    Traits traits;  ///< What a scene has if the constant counts in it.
    double (*read)(const Scene&);
    void (*write)(Scene&, double);
    double most_from_zero = 0;  ///< The largest value worth trying where the scene has zero.
};

template <double Physics::* field>
Constant of_physics(std::string_view key, std::string_view noun, Traits traits, double most) {
    return {key,
            noun,
            traits,
            [](const Scene& scene) { return scene.physics.*field; },
            [](Scene& scene, double value) { scene.physics.*field = value; },
            most};
}

double size_of(double number) { return number; }
double size_of(Vec2 vector) { return length(vector); }

/// It reads the first part of a list that has any, and changes them all in proportion.
template <auto list, auto field>
Constant of_all(std::string_view key, std::string_view noun, Traits traits) {
    static constexpr auto read = [](const Scene& scene) {
        for (const auto& part : scene.*list) {
            if (size_of(part.*field) > 0) return size_of(part.*field);
        }
        return 0.0;
    };
    return {key, noun, traits, read, [](Scene& scene, double value) {
                const double factor = value / read(scene);
                for (auto& part : scene.*list) part.*field = factor * part.*field;
            }};
}

/// Where two explain a motion alike, the earlier is the likelier.
const std::array constants{
    of_physics<&Physics::wall_restitution>("wall_restitution", "The restitution of walls", {Trait::wall}, 2),
    of_physics<&Physics::ball_restitution>("ball_restitution", "The restitution between balls", {Trait::pair},
                                           2),
    Constant{
        "gravity",
        "Gravity",
        {Trait::gravity},
        [](const Scene& scene) { return length(scene.physics.gravity); },
        [](Scene& scene, double value) { scene.physics.gravity = value * direction(scene.physics.gravity); }},
    of_all<&Scene::balls, &Ball::acceleration>("acceleration", "A ball's acceleration", {Trait::thrust}),
    of_all<&Scene::springs, &Spring::stiffness>("stiffness", "A spring's stiffness", {Trait::spring}),
    of_all<&Scene::springs, &Spring::length>("length", "A spring's length", {Trait::spring}),
    of_all<&Scene::springs, &Spring::damping>("damping", "A spring's damping",
                                              {Trait::spring, Trait::damping}),
    of_physics<&Physics::drag>("drag", "Drag", {Trait::drag}, 100),
    of_physics<&Physics::deceleration>("deceleration", "Deceleration", {Trait::deceleration}, 1e5),
    of_all<&Scene::balls, &Ball::radius>("radius", "A ball's radius", {}),
    of_all<&Scene::pockets, &Pocket::radius>("radius", "A pocket's radius", {Trait::pocket}),
};

bool may_vanish(const Constant& constant) { return constant.key != "radius" && constant.key != "length"; }

/// Rising, and closest together next to the declared value.
std::vector<double> values_to_try(const Constant& constant, double declared) {
    std::vector<double> values;
    double offset = 1e-3;
    for (int rung = 0; rung < 44; ++rung, offset *= 1.3) {
        if (declared > 0) values.insert(values.end(), {declared * (1 + offset), declared / (1 + offset)});
        if (declared == 0) values.push_back(constant.most_from_zero * 1e-6 * square(offset / 1e-3) / 6300);
    }
    values.push_back(declared);
    if (may_vanish(constant)) values.push_back(1e-9 * declared);
    // Far from these, the checks that they scale go blind.
    if (!may_vanish(constant)) {
        std::erase_if(values, [&](double value) { return value < declared / 4.5 || value > 4.5 * declared; });
    }
    std::ranges::sort(values);
    values.erase(std::ranges::unique(values).begin(), values.end());
    return values;
}

/// Looks for the values of one constant under which the motions are lawful.
class Fit {
  public:
    Fit(const Constant& constant, std::span<const Recording> motions, Properties properties, Judge& judge)
        : constant_(constant), motions_(motions), properties_(properties), judge_(judge) {}

    struct Result {
        bool is_cure = false;
        std::optional<double> value;  ///< If the lawful ones lie close together.
    };

    [[nodiscard]] Result best(double declared) const {
        bool is_cure = false;
        const std::vector<double> values = values_to_try(constant_, declared);
        std::vector<double> strains;
        for (const double value : values) strains.push_back(strain_at(value));
        std::vector<std::size_t> dips;
        for (std::size_t i = 0; i < values.size(); ++i) {
            const double before = i == 0 ? infinity : strains[i - 1],
                         after = i + 1 == values.size() ? infinity : strains[i + 1];
            if (strains[i] == 0 ? before > 0 : strains[i] < before && strains[i] < after) dips.push_back(i);
        }
        std::ranges::stable_sort(dips, [&](auto a, auto b) { return strains[a] < strains[b]; });
        dips.resize(std::min(dips.size(), most_dips));
        for (const std::size_t dip : dips) {
            const auto lawful = strains[dip] == 0 ? values[dip]
                                                  : descend(values[dip - int(dip > 0)],
                                                            values[std::min(dip + 1, values.size() - 1)]);
            if (!lawful) continue;
            is_cure = true;
            const double scale = std::max(declared, *lawful);
            const double low = edge(*lawful, std::max(0.0, *lawful - widest * scale));
            const double high = edge(*lawful, *lawful + widest * scale);
            if (high - low < widest * (may_vanish(constant_) ? scale : *lawful)) {
                return {true, plainest(low < 1e-6 * scale ? -high : low, high)};
            }
        }
        return {is_cure};
    }

  private:
    static constexpr std::size_t most_dips = 4;
    /// A wider range of lawful values, as a share of the constant, measures nothing.
    static constexpr double widest = 0.2;

    /// Zero if every motion is lawful; otherwise the strain of the first that isn't.
    [[nodiscard]] double strain_at(double value) const {
        const double declared = constant_.read(motions_.front().scene);
        for (const Recording& motion : motions_) {
            Scene claimed = motion.scene;
            constant_.write(claimed, declared == 0 ? value : value * (constant_.read(claimed) / declared));
            Properties held = properties_;
            if (std::max(claimed.physics.wall_restitution, claimed.physics.ball_restitution) > 1) {
                held.remove(Property::energy);
            }
            if (const double strain = motion.strain_on(claimed, held, judge_); strain > 0) return strain;
        }
        return 0;
    }

    /// Ternary search, until a value is lawful.
    [[nodiscard]] std::optional<double> descend(double low, double high) const {
        for (int round = 0; round < 40; ++round) {
            const double a = low + (high - low) / 3, b = high - (high - low) / 3;
            const double at_a = strain_at(a), at_b = strain_at(b);
            if (at_a == 0 || at_b == 0) return at_a == 0 ? a : b;
            if (at_a <= at_b) high = b;
            if (at_b <= at_a) low = a;
        }
        return std::nullopt;
    }

    /// The nearest one: further off, a check may cease to apply.
    [[nodiscard]] double edge(double lawful, double furthest) const {
        double beyond = furthest;
        for (int halvings = 6; halvings > 0 && beyond == furthest; --halvings) {
            const double next = lawful + std::ldexp(furthest - lawful, -halvings);
            (strain_at(next) == 0 ? lawful : beyond) = next;
        }
        for (int round = 0; round < 16; ++round) {
            const double middle = (lawful + beyond) / 2;
            (strain_at(middle) == 0 ? lawful : beyond) = middle;
        }
        return lawful;
    }

    /// The middle of the range, to no more digits than the range can bear.
    static double plainest(double low, double high) {
        const double middle = (low + high) / 2;
        for (int digits = 2; digits < 5; ++digits) {
            if (std::abs(rounded(middle, digits) - middle) <= (high - low) / 32) {
                return rounded(middle, digits);
            }
        }
        return rounded(middle, 5);
    }

    const Constant& constant_;
    std::span<const Recording> motions_;
    Properties properties_;
    Judge& judge_;
};

void measure_by(std::span<const Recording> motions, Properties properties, Diagnosis& diagnosis) {
    Judge judge;
    const Scene& scene = motions.front().scene;
    if (!motions.front().is_whole() || motions.front().strain_on(scene, properties, judge) == 0) {
        return;
    }
    const Signature& signature = diagnosis.finding.signature;
    // Among several contacts, or long after the cause, too many wrong values pass. And a constant has no
    // threshold.
    const bool is_sharp = signature.breach == Breach::wrong_size ||
                          !(needs_several(diagnosis) || is_symptom(mechanism_of(diagnosis)) ||
                            diagnosis.needs.has(Trait::fast));
    diagnosis.cures.emplace();
    for (const Constant& constant : constants) {
        const double declared = constant.read(scene);
        // Enough friction would cover up any impact.
        const bool is_friction = constant.traits.has(Trait::drag) || constant.traits.has(Trait::deceleration);
        if (declared == 0 &&
            (constant.most_from_zero == 0 || (is_friction && signature.site != Site::nothing))) {
            continue;
        }
        const auto [is_cure, seen] = Fit(constant, motions, properties, judge).best(declared);
        if (is_cure) diagnosis.cures->emplace_back(constant.noun);
        // A constant may only be making up for something else that acts in the same frame.
        const bool is_force = !(constant.traits - Traits{Trait::wall, Trait::pair, Trait::pocket}).empty();
        Traits rivals = is_force ? Traits{Trait::wall} : Traits{Trait::shot, Trait::spring};
        rivals.add_if(Trait::pair, is_force && signature.site == Site::ball);
        if (constant.traits.has(Trait::spring)) rivals = rivals | frictions;
        if (constant.traits.empty()) {
            rivals = rivals | forces | Traits{Trait::box, Trait::bar, Trait::corner, Trait::radii};
        }
        const bool has_rival =
            signature.breach == Breach::overshoots ||
            (signature.breach != Breach::wrong_size && !(diagnosis.needs & rivals).empty());
        if (seen && is_sharp && !has_rival && !diagnosis.measured) {
            diagnosis.measured = {std::string(constant.key), std::string(constant.noun), declared, *seen,
                                  constant.traits};
        }
    }
}

}  // namespace

void measure(std::span<const Recording> motions, bool is_mixed, Diagnosis& diagnosis) {
    measure_by(motions, every_property, diagnosis);
    if (is_mixed && diagnosis.cures && diagnosis.cures->empty()) {
        measure_by(motions, {diagnosis.finding.property}, diagnosis);
    }
}

}  // namespace carom
