#include <carom/props/search/bugs/kinship.hpp>

#include <carom/props/search/edit/demands.hpp>
#include <carom/props/search/shrink/shrinker.hpp>

#include <bit>

namespace carom {
namespace {

constexpr Traits bodies{Trait::wall, Trait::walls, Trait::pair, Trait::crowd};
constexpr Traits speeds{Trait::fast, Trait::slow};
/// A failure that is only just seen often needs these, whatever its cause.
constexpr Traits incidental{Trait::inelastic, Trait::radii, Trait::masses,
                            Trait::overlap,   Trait::slow,  Trait::box};

/// Below this share of a loud bug's tables, a failure in its midst is taken for an odd case of it.
constexpr double rare_share = 0.04;

/// A failure by so many tolerances is no side effect of a small error.
constexpr double stark_excess = 100;

/// What only a finding at the very moment of its cause can tell.
constexpr Traits momentary{Trait::corner, Trait::box, Trait::bar, Trait::sunk};

/// A flight that goes wrong only next to something is a contact that couldn't be read as one.
bool is_misread_contact(const Diagnosis& diagnosis) {
    const Traits needs = diagnosis.needs;
    if (mechanism_of(diagnosis) != Mechanism::flight || (needs & bodies).empty()) return false;
    constexpr Traits of_contacts{Trait::wall, Trait::radii, Trait::inelastic};
    return !needs.has(Trait::spring) || !(needs & of_contacts).empty() ||
           diagnosis.finding.signature.traits.has(Trait::jostled);
}

bool stands_still(const Diagnosis& diagnosis) { return diagnosis.finding.signature.breach == Breach::stops; }

bool has_several_contacts(const Diagnosis& diagnosis) {
    return needs_several(diagnosis) && !is_free_flight(diagnosis);
}

/// The telling needs of both. Gravity alone brings too many faults to light to say that two are one.
Traits shared_needs(const Diagnosis& a, const Diagnosis& b) {
    if ((a.needs | b.needs).has_all({Trait::box, Trait::bar}) && !needs_several(a) && !needs_several(b)) {
        return {};
    }
    const Traits first = telling_needs(a), second = telling_needs(b), both = first & second;
    // To stand still under a force is another slip than to get the force wrong.
    if (is_free_flight(a) && is_free_flight(b) && stands_still(a) != stands_still(b)) return both - forces;
    return both == Traits{Trait::gravity} && first != both && second != both ? Traits{} : both;
}

/// Whether the smallest scene of `effect` has all that sets `cause` off.
bool sets_off(const Diagnosis& effect, const Diagnosis& cause) {
    Traits there = effect.needs | effect.finding.signature.traits | Traits{Trait::inelastic};
    if (mechanism_of(effect) == Mechanism::aftermath) there = there | momentary;
    // Balls that are crowded or fast overlap without starting so.
    there.add_if(Trait::overlap, needs_several(effect) || effect.needs.has(Trait::fast));
    return there.has_all(cause.needs);
}

/// Whether the constant that explains `cause` can make the scene of `effect` lawful too; nothing if that is
/// unknown.
std::optional<bool> is_cured(const Diagnosis& effect, const Diagnosis& cause) {
    if (!cause.measured || !effect.cures) return std::nullopt;
    const bool cured = std::ranges::contains(*effect.cures, cause.measured->noun);
    // In a crowd, too much else may be off for one constant to mend.
    return cured || !effect.needs.has(Trait::crowd) ? std::optional(cured) : std::nullopt;
}

/// Many engines have one formula for every bounce.
bool are_off_alike(const Measured& a, const Measured& b) {
    const double cross = a.seen * b.declared, other = b.seen * a.declared;
    return a.seen == b.seen || std::abs(cross - other) < 1e-3 * cross;
}

/// Whether it took a ball far faster than any that the scene starts with.
bool is_flung(const Diagnosis& diagnosis) {
    const double most = top_speed(diagnosis.scene);
    return most > 0 && diagnosis.finding.speed > 16 * most && (diagnosis.needs & forces).empty();
}

/// Whether no fault of the one kind can show as the other, whatever they need.
bool is_out_of_reach(const Diagnosis& cause, const Diagnosis& effect) {
    const Mechanism from = mechanism_of(cause), to = mechanism_of(effect);
    if (from == to) return false;
    if (to == Mechanism::aftermath) return (effect.needs & bodies).empty() && !(cause.needs & bodies).empty();
    // A wrong bounce sinks no ball that it doesn't fling, and a wrong pocket spoils no bounce.
    if (to == Mechanism::sinking) {
        return Mechanism::exchange <= from && from <= Mechanism::rebound && !effect.needs.has(Trait::fast);
    }
    const Site site = effect.finding.signature.site;
    if (from == Mechanism::sinking) return site == Site::wall || site == Site::ball;
    return is_free_flight(effect);
}

/// A ball that is too large bounces off what it hasn't reached, and is pushed too far.
bool comes_of_wrong_reach(const Diagnosis& cause, const Diagnosis& effect) {
    if (const auto& size = cause.measured) {
        return size->traits.empty() && size->seen > size->declared && is_misread_contact(effect);
    }
    return mechanism_of(cause) == Mechanism::detection && mechanism_of(effect) == Mechanism::push &&
           !needs_several(cause) && (cause.needs & effect.needs).has(Trait::radii);
}

/// By how rare and how tangled it is, where the two have no telling need in common.
bool is_a_side_effect(const Diagnosis& cause, const Diagnosis& effect, Company company) {
    const Mechanism from = mechanism_of(cause), to = mechanism_of(effect);
    const bool is_rare = company.share < rare_share;
    const bool is_tangled =
        is_symptom(to) || has_several_contacts(effect) || (to == Mechanism::flight && from != to);
    if (is_tangled && is_rare && (is_symptom(to) || is_cured(effect, cause) != false) &&
        (company.follows || effect.needs.has_all(cause.needs & Traits{Trait::wall, Trait::pair}))) {
        return true;
    }
    if (!sets_off(effect, cause)) return false;
    if (is_symptom(to)) return true;
    if (cause.measured || effect.measured) return false;
    const bool stands_alone = from != to && !company.follows && company.excess > stark_excess;
    return !telling_needs(cause).empty() || (is_rare && !stands_alone) ||
           (is_tangled && (to != Mechanism::detection || from == to)) ||
           (effect.alongside.has(from) && (telling_needs(effect).empty() || company.share < 4 * rare_share));
}

}  // namespace

Traits telling_needs(const Diagnosis& diagnosis) { return diagnosis.needs - bodies - incidental; }

bool is_free_flight(const Diagnosis& diagnosis) {
    return mechanism_of(diagnosis) == Mechanism::flight && !is_misread_contact(diagnosis);
}

bool needs_several(const Diagnosis& diagnosis) {
    return std::popcount((diagnosis.needs & (bodies | Traits{Trait::pocket})).bits) > 1;
}

bool accounts_for(const Diagnosis& cause, const Signature& signature, const Bucket& bucket) {
    const Mechanism from = mechanism_of(cause), to = mechanism_of(signature);
    if (!cause.repeats || from == Mechanism::process || to == Mechanism::process) return false;
    // At a corner even a fast ball may close slowly.
    const bool may_graze = signature.traits.has(Trait::corner) && cause.finding.signature.is_like(signature);
    const bool keeps_pace = to == Mechanism::aftermath     ? true
                            : cause.needs.has(Trait::fast) ? bucket.slowest > 0.8 * cause.speed
                                                           : !cause.needs.has(Trait::slow) || may_graze ||
                                                                 bucket.finding.speed < cause.speed;
    if (!keeps_pace || !signature.traits.has_all(cause.needs - speeds -
                                                 (to == Mechanism::aftermath ? momentary : Traits{}))) {
        return false;
    }
    if (!cause.needs.has_all(movers_in(signature))) return false;
    // The circumstances of an aftermath are those of its whole table, so only shrinking tells what it needs.
    if (to == Mechanism::aftermath) return cause.finding.signature.breach == signature.breach;
    if (is_symptom(to)) return from < to || cause.finding.signature.is_like(signature);
    return signature.site == cause.finding.signature.site && (from == to || cause.alongside.has(to));
}

bool are_alike(const Diagnosis& a, const Diagnosis& b) {
    if (!a.repeats || !b.repeats) return a.repeats == b.repeats;
    if (a.measured && b.measured && a.measured->noun == b.measured->noun) return true;
    if (mechanism_of(a) != mechanism_of(b)) return false;
    if (a.measured && b.measured && mechanism_of(a) == Mechanism::rebound &&
        are_off_alike(*a.measured, *b.measured)) {
        return true;
    }
    if (mechanism_of(a) == Mechanism::process || mechanism_of(a) == Mechanism::aftermath) {
        return a.finding.property == b.finding.property;
    }
    if (!shared_needs(a, b).empty()) return true;
    // One line often skips every force.
    if (stands_still(a) && stands_still(b) && forces.has_all(telling_needs(a) | telling_needs(b))) {
        return true;
    }
    if (is_cured(b, a) == false || is_cured(a, b) == false) return false;
    if (sets_off(b, a) || sets_off(a, b)) return true;
    // No tangle of contacts takes a ball that has sunk.
    if (has_several_contacts(a) && has_several_contacts(b)) return !(a.needs | b.needs).has(Trait::sunk);
    if (a.finding.signature.site != b.finding.signature.site) return (a.needs & b.needs).has(Trait::overlap);
    // A tangle may hide what kind of wall it has, but not that it has no friction.
    const bool same_physics = ((a.needs | b.needs) & (frictions | forces)).empty();
    const bool in_contact = a.finding.signature.site != Site::nothing;
    return (in_contact && same_physics && (needs_several(a) || needs_several(b))) ||
           telling_needs(a) - Traits{Trait::bar} == telling_needs(b) - Traits{Trait::bar};
}

bool explains(const Diagnosis& cause, const Diagnosis& effect, Company company) {
    const Mechanism from = mechanism_of(cause), to = mechanism_of(effect);
    if (!effect.repeats) return from == to;
    if (!cause.repeats) return to == Mechanism::aftermath;
    if (from == Mechanism::process || to == Mechanism::process) {
        return from < to && effect.alongside.has(from);
    }
    if (effect.finding.signature.breach == Breach::unrepeatable) return false;
    if (is_cured(effect, cause) == true || comes_of_wrong_reach(cause, effect)) return true;
    if (company.follows && is_flung(effect)) return true;
    if (is_out_of_reach(cause, effect)) return false;
    if (from != to && to == Mechanism::numbers) return company.follows;
    const Traits shared = shared_needs(cause, effect) - Traits{Trait::bar};
    if (cause.measured && effect.measured) return !(shared - cause.measured->traits).empty();
    return !shared.empty() || is_a_side_effect(cause, effect, company);
}

bool is_nearer_the_cause(const Diagnosis& a, const Diagnosis& b) {
    const auto rank = [](const Diagnosis& diagnosis) {
        const Signature& signature = diagnosis.finding.signature;
        return std::tuple(
            diagnosis.repeats && is_symptom(mechanism_of(diagnosis)), !diagnosis.repeats, !diagnosis.measured,
            std::popcount((diagnosis.needs & (bodies | Traits{Trait::pocket})).bits),
            is_misread_contact(diagnosis),
            mechanism_of(diagnosis) == Mechanism::flight && diagnosis.finding.excess < plain_excess,
            std::popcount(telling_needs(diagnosis).bits), mechanism_of(diagnosis),
            std::popcount((diagnosis.needs - Traits{Trait::inelastic}).bits), signature.breach,
            signature.site);
    };
    return rank(a) < rank(b);
}

}  // namespace carom
