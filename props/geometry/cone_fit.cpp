#include <carom/props/geometry/cone_fit.hpp>

#include <numeric>

namespace carom {
namespace {

using Ray = ConeFit::Ray;

/// A slight cost of size, with which a ray that depends on others can take the place of one.
constexpr double ridge = 1e-9;

double product(const Ray& ray, const std::vector<Vec2>& point) {
    return dot(ray.on_a, point[ray.a]) + dot(ray.on_b, point[ray.b]);
}

double product(const Ray& first, const Ray& second) {
    const auto at = [&](Index body) {
        return (second.a == body ? second.on_a : Vec2{}) + (second.b == body ? second.on_b : Vec2{});
    };
    return dot(first.on_a, at(first.a)) + dot(first.on_b, at(first.b));
}

}  // namespace

std::optional<double> ConeFit::solve(double near_enough) { return settle(near_enough, 0); }

// Lagrange's bound, which holds for any reward. This one is the best for rays that are nearly at right
// angles.
double ConeFit::most(double within) {
    double squares = 0;
    for (const Ray& ray : rays) squares += square(ray.weight);
    if (squares == 0 || within == 0) return squares == 0 ? 0 : infinity;
    const double reward = within / 2 / std::sqrt(squares);
    const auto distance = settle(-1, reward);
    if (!distance) return infinity;
    double sum = (square(within) - square(*distance)) / (2 * reward);
    for (const Ray& ray : rays) sum += ray.size < 1e-3 * within / ridge ? ray.weight * ray.size : infinity;
    return sum;
}

/// Minimises half the square of the distance, less `reward` times the weighted sizes.
std::optional<double> ConeFit::settle(double near_enough, double reward) {
    active_.clear();
    for (Ray& ray : rays) ray.size = 0;
    for (std::size_t round = 0; round < 3 * most_active; ++round) {
        const double distance = measure_rest();
        if (distance <= near_enough) return distance;
        std::optional<std::size_t> steepest;
        double slope = 1e-6 * distance;
        for (std::size_t i = 0; i < rays.size(); ++i) {
            const double own = product(rays[i], rest_) + reward * rays[i].weight;
            if (own > slope && rays[i].size == 0) {
                slope = own;
                steepest = i;
            }
        }
        if (!steepest) return distance;
        active_.push_back(*steepest);
        if (active_.size() > most_active || !factor_from(active_.size() - 1) || !descend(reward)) break;
    }
    return std::nullopt;
}

double ConeFit::measure_rest() {
    rest_ = wanted;
    for (const std::size_t i : active_) {
        rest_[rays[i].a] -= rays[i].size * rays[i].on_a;
        rest_[rays[i].b] -= rays[i].size * rays[i].on_b;
    }
    double sum = 0;
    for (const Vec2 part : rest_) sum += length_squared(part);
    return std::sqrt(sum);
}

/// Returns false if rounding has got the better of it.
bool ConeFit::factor_from(std::size_t first) {
    lower_.resize(std::max(lower_.size(), active_.size()));
    for (std::size_t i = first; i < active_.size(); ++i) {
        auto& row = lower_[i];
        for (std::size_t j = 0; j <= i; ++j) {
            const double part = product(rays[active_[i]], rays[active_[j]]) -
                                std::inner_product(row.begin(), row.begin() + j, lower_[j].begin(), 0.0);
            if (j == i && part < -ridge / 2) return false;
            row[j] = j == i ? std::sqrt(part + ridge) : part / lower_[j][j];
        }
    }
    return true;
}

/// Moves towards the best sizes for the active rays, and drops each that reaches zero on the way.
bool ConeFit::descend(double reward) {
    for (;;) {
        const std::size_t count = active_.size();
        for (std::size_t i = 0; i < count; ++i) {
            const auto& row = lower_[i];
            best_[i] = (product(rays[active_[i]], wanted) + reward * rays[active_[i]].weight -
                        std::inner_product(row.begin(), row.begin() + i, best_.begin(), 0.0)) /
                       row[i];
        }
        double share = 1;
        std::optional<std::size_t> spent;
        for (std::size_t i = count; i-- > 0;) {
            best_[i] /= lower_[i][i];
            for (std::size_t j = 0; j < i; ++j) best_[j] -= lower_[i][j] * best_[i];
            const double size = rays[active_[i]].size;
            if (best_[i] >= 0 || size / (size - best_[i]) >= share) continue;
            share = size / (size - best_[i]);
            spent = i;
        }
        for (std::size_t i = 0; i < count; ++i) {
            rays[active_[i]].size += share * (best_[i] - rays[active_[i]].size);
        }
        if (!spent) return true;
        rays[active_[*spent]].size = 0;
        active_.erase(active_.begin() + std::ptrdiff_t(*spent));
        if (!factor_from(*spent)) return false;
    }
}

}  // namespace carom
