#include <carom/props/search/bugs/common_needs.hpp>

#include <carom/props/search/bugs/kinship.hpp>

#include <fmt/ranges.h>

namespace carom {
namespace {

/// A failure that is only just seen, or is one of several contacts, doesn't show all that went into it.
bool has_a_say(const Diagnosis& other, const Diagnosis& best) {
    if (mechanism_of(other) != mechanism_of(best) || other.finding.excess < 2) return false;
    if (is_free_flight(best) && !is_free_flight(other)) return false;
    return !needs_several(other) || (needs_several(best) && best.needs.has_all(telling_needs(other)));
}

/// Those of `best`'s needs that `other` gives no reason to drop.
Traits upheld_by(const Diagnosis& other, const Diagnosis& best) {
    Traits there = other.needs | other.finding.signature.traits;
    if (other.finding.signature.site != best.finding.signature.site) {
        there = there | Traits{Trait::wall, Trait::pair, Trait::pocket};
    }
    // A long step takes a ball as far as a high speed does, and a second ball may be the fast one.
    const bool is_as_fast = other.speed > 0.8 * best.speed && !other.needs.has(Trait::slow);
    const bool has_company = mechanism_of(best) == Mechanism::flight && other.needs.has(Trait::pair) &&
                             !best.needs.has(Trait::pair);
    there.add_if(Trait::fast, is_as_fast || has_company || other.needs.has(Trait::long_step));
    return best.needs & there;
}

/// "drag or deceleration", if each failure needs one of these kinds, and not all the same one.
std::optional<Condition> any_of_kind(Traits kinds, std::span<const Diagnosis* const> like) {
    constexpr std::array<std::pair<Trait, std::string_view>, 5> names{{{Trait::drag, "drag"},
                                                                       {Trait::deceleration, "deceleration"},
                                                                       {Trait::gravity, "gravity"},
                                                                       {Trait::thrust, "an acceleration"},
                                                                       {Trait::spring, "a spring"}}};
    Traits seen, common = kinds;
    for (const Diagnosis* failure : like) {
        if ((failure->needs & kinds).empty()) return std::nullopt;
        seen = seen | (failure->needs & kinds);
        common = common & (failure->needs | failure->finding.signature.traits);
    }
    if (!(common & like.front()->needs).empty()) return std::nullopt;
    std::vector<std::string_view> words;
    for (const auto& [trait, name] : names) {
        if (seen.has(trait)) words.push_back(name);
    }
    return Condition{fmt::to_string(fmt::join(words, " or "))};
}

}  // namespace

Diagnosis common_to(std::span<const Diagnosis* const> like) {
    const Diagnosis& best = *like.front();
    Diagnosis common = best;
    std::vector<const Diagnosis*> heard{&best};
    for (const Diagnosis* other : like.subspan(1)) {
        if (!has_a_say(*other, best)) continue;
        heard.push_back(other);
        common.needs = common.needs & upheld_by(*other, best);
        const auto [first, second] = std::minmax(other->finding.signature.site, best.finding.signature.site);
        common.at_balls_and_walls |= first == Site::wall && second == Site::ball && !needs_several(*other);
        if ((common.needs & other->needs).has(Trait::fast)) {
            common.speed = std::min(common.speed, other->speed);
        }
    }
    std::erase_if(common.when,
                  [&](const Condition& condition) { return !common.needs.has_all(condition.traits); });
    for (const Traits kinds : {frictions, forces}) {
        if (const auto any = any_of_kind(kinds, heard)) common.when.push_back(*any);
    }
    return common;
}

}  // namespace carom
