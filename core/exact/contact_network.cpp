#include <carom/core/exact/contact_network.hpp>

#include <cassert>

namespace carom::exact {
namespace {

constexpr std::size_t usual_sweeps = 32;
constexpr std::size_t most_corrections = 200'000;

}  // namespace

double ContactNetwork::parting(const Link& link) const {
    const Vec2 other = link.b == no_index ? Vec2{} : members[link.b].value;
    return dot(members[link.a].value - other, link.meeting.normal);
}

double ContactNetwork::give_of(const Link& link) const {
    return members[link.a].give + (link.b == no_index ? 0 : members[link.b].give);
}

double ContactNetwork::noise_of(const Link& link, double creep) const {
    const double other = link.b == no_index ? 0 : rough_length(members[link.b].value);
    return noise_speed(rough_length(members[link.a].value) + other, creep) / 4;
}

bool ContactNetwork::meets_targets(double creep) const {
    return std::ranges::all_of(
        links, [&](const Link& link) { return link.target - parting(link) <= noise_of(link, creep); });
}

void ContactNetwork::push(const Link& link, double impulse) {
    members[link.a].value += impulse * members[link.a].give * link.meeting.normal;
    if (link.b != no_index) members[link.b].value -= impulse * members[link.b].give * link.meeting.normal;
}

void ContactNetwork::remember() {
    before_.clear();
    for (const Member& member : members) before_.push_back(member.value);
}

double ContactNetwork::energy_gain() const {
    double gain = 0;
    for (std::size_t i = 0; i < members.size(); ++i) {
        const Vec2 value = members[i].value;
        gain +=
            (dot(value - before_[i], value + before_[i]) - 0x1p-42 * length_squared(value)) / members[i].give;
    }
    return gain / 2;
}

void ContactNetwork::restore() {
    assert(before_.size() == members.size());
    for (std::size_t i = 0; i < members.size(); ++i) members[i].value = before_[i];
}

void ContactNetwork::start_over() {
    restore();
    for (Link& link : links) link.impulse = 0;
}

bool ContactNetwork::project(double creep) {
    start_over();
    if (sweep(creep, usual_sweeps)) return true;
    if (is_small()) return project_directly(creep);
    // Overshooting would slow the usual few contacts down, but carries an impulse along a row much faster.
    return sweep(creep, most_corrections / links.size(), 1.6);
}

// With each value scaled by the root of its mass, the least impulses make the shortest change.
bool ContactNetwork::project_directly(double creep) {
    double largest = 0;
    for (const Vec2 value : before_) largest = std::max(largest, rough_length(value));
    active_set_.reset(2 * members.size());
    for (const Link& link : links) {
        const double size = std::sqrt(give_of(link));
        const Vec2 other = link.b == no_index ? Vec2{} : before_[link.b];
        const auto row =
            active_set_.add((link.target - dot(before_[link.a] - other, link.meeting.normal)) / size,
                            noise_speed(largest, creep) / 4 / size);
        for (const Index member : {link.a, link.b}) {
            if (member == no_index) continue;
            const Vec2 part =
                (member == link.a ? 1 : -1) * std::sqrt(members[member].give) / size * link.meeting.normal;
            row[2 * std::size_t{member}] = part.x;
            row[2 * std::size_t{member} + 1] = part.y;
        }
    }
    if (!active_set_.solve()) return false;
    const auto change = active_set_.solution();
    for (std::size_t i = 0; i < members.size(); ++i) {
        members[i].value = before_[i] + std::sqrt(members[i].give) * Vec2{change[2 * i], change[2 * i + 1]};
    }
    for (std::size_t i = 0; i < links.size(); ++i) {
        links[i].impulse = active_set_.weight(i) / std::sqrt(give_of(links[i]));
    }
    // A light ball is left with the rounding of the heavy ones.
    return sweep(creep, 8);
}

// Projected Gauss-Seidel.
bool ContactNetwork::sweep(double creep, std::size_t sweeps, double relaxation) {
    for (; sweeps > 0; --sweeps) {
        bool settled = true;
        for (Link& link : links) {
            const double give = give_of(link);
            const double change = std::max(-link.impulse, relaxation * (link.target - parting(link)) / give);
            settled = settled && std::abs(change) * give <= noise_of(link, creep);
            link.impulse += change;
            push(link, change);
        }
        // What is rounding to one link may be more than that to a slower one that came before it.
        if (settled && meets_targets(creep)) return true;
    }
    return false;
}

}  // namespace carom::exact
