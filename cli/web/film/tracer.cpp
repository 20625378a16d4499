#include <carom/cli/web/film/tracer.hpp>

namespace carom::web {
namespace {

std::array<double, 4> channels(const Key& key) {
    return {key.position.x, key.position.y, key.velocity.x, key.velocity.y};
}

}  // namespace

bool Tracer::add(Track& track, Key sample) {
    if (track.empty() || track.back().fate != Fate::stays) {
        track.push_back({{sample}});
        doors_ = {};
        return true;
    }
    std::vector<Key>& keys = track.back().keys;
    sample.time = std::max(sample.time, keys.back().time);
    const bool at_once = sample.time == keys.back().time;
    if (at_once && same(sample, keys.back())) return false;
    if (!at_once && keys.size() > 1 && line_passes(keys[keys.size() - 2], keys.back(), sample)) {
        keys.back() = sample;
        return false;
    }
    keys.push_back(sample);
    doors_ = {};
    return true;
}

bool Tracer::same(const Key& a, const Key& b) const {
    return rough_length(a.position - b.position) <= reach_ &&
           rough_length(a.velocity - b.velocity) <= blur_ * rough_length(a.velocity);
}

bool Tracer::line_passes(const Key& firm, const Key& last, const Key& next) {
    if (last.time == firm.time) return false;
    const double slack = blur_ * rough_length(last.velocity);
    const std::array<double, 4> play{reach_, reach_, slack, slack};
    const auto start = channels(firm);
    const auto passed = channels(last);
    const auto end = channels(next);
    for (std::size_t i = 0; i < doors_.size(); ++i) {
        Door& door = doors_[i];
        door.low = std::max(door.low, (passed[i] - start[i] - play[i]) / (last.time - firm.time));
        door.high = std::min(door.high, (passed[i] - start[i] + play[i]) / (last.time - firm.time));
        const double slope = (end[i] - start[i]) / (next.time - firm.time);
        if (slope < door.low || slope > door.high) return false;
    }
    return true;
}

void end_stretch(Track& track, Fate fate) {
    if (!track.empty() && track.back().fate == Fate::stays) track.back().fate = fate;
}

}  // namespace carom::web
