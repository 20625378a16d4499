#include <carom/core/exact/active_set.hpp>

#include <algorithm>
#include <cassert>
#include <numeric>

namespace carom::exact {
namespace {

/// A unit row that sticks out of the span of others by less than this lies in it, but for rounding.
constexpr double rounding = 0x1p-48;

double dot(std::span<const double> a, std::span<const double> b) {
    return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

void add_times(std::span<double> sum, double factor, std::span<const double> row) {
    for (std::size_t i = 0; i < sum.size(); ++i) sum[i] += factor * row[i];
}

constexpr std::size_t triangle_start(std::size_t row) { return row * (row + 1) / 2; }

}  // namespace

void ActiveSet::reset(std::size_t unknowns) {
    x_.assign(unknowns, 0);
    rows_.clear();
    bounds_.clear();
    active_.clear();
    basis_.clear();
    triangle_.clear();
}

std::span<double> ActiveSet::add(double least, double slack) {
    bounds_.push_back({least, slack});
    rows_.resize(rows_.size() + x_.size());
    return std::span(rows_).last(x_.size());
}

std::span<const double> ActiveSet::row(std::size_t inequality) const {
    return std::span(rows_).subspan(inequality * x_.size(), x_.size());
}

double ActiveSet::shortfall(std::size_t inequality) const {
    return bounds_[inequality].least - dot(row(inequality), x_);
}

std::optional<std::size_t> ActiveSet::most_broken() const {
    std::optional<std::size_t> worst;
    double most = 0;
    for (std::size_t i = 0; i < bounds_.size(); ++i) {
        const double by = bounds_[i].active ? 0 : shortfall(i);
        if (by <= std::max(most, bounds_[i].slack)) continue;
        most = by;
        worst = i;
    }
    return worst;
}

bool ActiveSet::solve() {
    // In theory no set of active rows comes twice. With rounding one might.
    for (std::size_t round = 0; round < 8 + 4 * bounds_.size(); ++round) {
        const auto broken = most_broken();
        if (!broken) return true;
        if (!take_in(*broken)) return false;
    }
    return false;
}

// Gram-Schmidt twice over, which is enough to be square up to rounding (Giraud and others 2005).
void ActiveSet::split(std::size_t inequality) {
    rest_.assign(row(inequality).begin(), row(inequality).end());
    shares_.assign(active_.size(), 0);
    for (int pass = 0; pass < 2; ++pass) {
        for (std::size_t k = 0; k < active_.size(); ++k) {
            const auto axis = std::span(basis_).subspan(k * x_.size(), x_.size());
            const double share = dot(axis, rest_);
            add_times(rest_, -share, axis);
            shares_[k] += share;
        }
    }
}

double ActiveSet::find_rates() {
    rates_ = shares_;
    double sum = 1;
    for (std::size_t k = active_.size(); k-- > 0;) {
        const auto shares = std::span(triangle_).subspan(triangle_start(k), k + 1);
        rates_[k] /= shares[k];
        add_times(std::span(rates_).first(k), -rates_[k], shares);
        sum += std::abs(rates_[k]);
    }
    return sum;
}

bool ActiveSet::take_in(std::size_t inequality) {
    for (;;) {
        split(inequality);
        // Where active rows are nearly parallel, the rates are large and multiply every rounding.
        const double magnified = find_rates();
        const double room = dot(rest_, rest_);
        const bool free = room > square(rounding * magnified);
        const double lacking = std::max(0.0, shortfall(inequality));
        if (Bound& bound = bounds_[inequality]; !free && lacking <= magnified * bound.slack) {
            bound.slack = 2 * lacking;
            return true;
        }
        double to_drop = infinity;
        std::size_t first_to_drop = 0;
        for (std::size_t k = 0; k < active_.size(); ++k) {
            if (rates_[k] <= rounding * magnified || bounds_[active_[k]].weight / rates_[k] >= to_drop) {
                continue;
            }
            to_drop = bounds_[active_[k]].weight / rates_[k];
            first_to_drop = k;
        }
        const double to_meet = free ? lacking / room : infinity;
        const double rise = std::min(to_meet, to_drop);
        if (!(rise < infinity)) return false;

        if (free) add_times(x_, rise, rest_);
        bounds_[inequality].weight += rise;
        for (std::size_t k = 0; k < active_.size(); ++k) {
            double& weight = bounds_[active_[k]].weight;
            weight = std::max(0.0, weight - rise * rates_[k]);
        }
        if (to_meet <= to_drop) break;
        drop(first_to_drop);
    }
    activate(inequality);
    return true;
}

void ActiveSet::activate(std::size_t inequality) {
    assert(std::count(active_.begin(), active_.end(), inequality) == 0 && shares_.size() == active_.size());
    const double size = std::sqrt(dot(rest_, rest_));
    for (const double part : rest_) basis_.push_back(part / size);
    triangle_.insert(triangle_.end(), shares_.begin(), shares_.end());
    triangle_.push_back(size);
    active_.push_back(inequality);
    bounds_[inequality].active = true;
}

void ActiveSet::drop(std::size_t place) {
    bounds_[active_[place]].active = false;
    bounds_[active_[place]].weight = 0;
    kept_.assign(active_.data() + place + 1, active_.data() + active_.size());
    active_.resize(place);
    basis_.resize(place * x_.size());
    triangle_.resize(triangle_start(place));
    for (const std::size_t inequality : kept_) {
        split(inequality);
        activate(inequality);
    }
}

}  // namespace carom::exact
