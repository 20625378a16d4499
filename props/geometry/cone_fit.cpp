#include <carom/props/geometry/cone_fit.hpp>

#include <numeric>

namespace carom {
namespace {

using Ray = ConeFit::Ray;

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

std::optional<double> ConeFit::solve(double near_enough) {
    active_.clear();
    for (Ray& ray : rays) ray.size = 0;
    for (std::size_t round = 0; round < 3 * most_active; ++round) {
        const double distance = measure_rest();
        if (distance <= near_enough) return distance;
        std::optional<std::size_t> steepest;
        double slope = 1e-6 * distance;
        for (std::size_t i = 0; i < rays.size(); ++i) {
            if (const double own = product(rays[i], rest_); own > slope && rays[i].size == 0) {
                slope = own;
                steepest = i;
            }
        }
        if (!steepest) return distance;
        active_.push_back(*steepest);
        if (active_.size() > most_active || !factor_from(active_.size() - 1) || !descend()) break;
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

/// Returns false if a ray depends on the ones before it.
bool ConeFit::factor_from(std::size_t first) {
    lower_.resize(std::max(lower_.size(), active_.size()));
    for (std::size_t i = first; i < active_.size(); ++i) {
        auto& row = lower_[i];
        for (std::size_t j = 0; j <= i; ++j) {
            const double part = product(rays[active_[i]], rays[active_[j]]) -
                                std::inner_product(row.begin(), row.begin() + j, lower_[j].begin(), 0.0);
            if (j == i && part < 1e-12) return false;
            row[j] = j == i ? std::sqrt(part) : part / lower_[j][j];
        }
    }
    return true;
}

/// Moves towards the best sizes for the active rays, and drops each that reaches zero on the way.
bool ConeFit::descend() {
    for (;;) {
        const std::size_t count = active_.size();
        for (std::size_t i = 0; i < count; ++i) {
            const auto& row = lower_[i];
            best_[i] = (product(rays[active_[i]], wanted) -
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
