#include <carom/cli/web/film/film.hpp>
#include <ranges>

namespace carom::web {
namespace {

auto first_key_after(const std::vector<Key>& keys, double time) {
    return std::ranges::partition_point(keys, [&](const Key& key) { return key.time <= time; });
}

Key key_on(const Stretch& stretch, double time) {
    const auto next = first_key_after(stretch.keys, time);
    if (next == stretch.keys.begin()) return *next;
    const Key& last = *std::prev(next);
    if (next == stretch.keys.end()) return {time, last.position, last.velocity};
    const double share = (time - last.time) / (next->time - last.time);
    return {time, last.position + share * (next->position - last.position),
            last.velocity + share * (next->velocity - last.velocity)};
}

const Stretch* latest_stretch(const Track& track, double time) {
    const auto found = std::ranges::find_if(std::views::reverse(track), [&](const Stretch& stretch) {
        return stretch.keys.front().time <= time;
    });
    return found == track.rend() ? nullptr : &*found;
}

double end_of(const Stretch& stretch) {
    return stretch.fate == Fate::stays ? infinity : stretch.keys.back().time;
}

/// One key stays beyond each end, so that the lines into the window are whole.
void crop_keys(std::vector<Key>& keys, double from, double to) {
    if (const auto late = first_key_after(keys, to); late != keys.end()) keys.erase(late + 1, keys.end());
    const auto early = std::ranges::partition_point(keys, [&](const Key& key) { return key.time < from; });
    if (early != keys.begin()) keys.erase(keys.begin(), early - 1);
}

}  // namespace

std::optional<Key> key_at(const Track& track, double time) {
    const Stretch* stretch = latest_stretch(track, time);
    if (stretch == nullptr || time > end_of(*stretch)) return std::nullopt;
    return key_on(*stretch, time);
}

std::optional<Key> last_seen(const Track& track, double time) {
    const Stretch* stretch = latest_stretch(track, time);
    if (stretch == nullptr) return std::nullopt;
    return key_on(*stretch, std::min(time, end_of(*stretch)));
}

std::vector<Key> keys_between(const Stretch& stretch, double from, double to) {
    from = std::max(from, stretch.keys.front().time);
    to = std::min(to, end_of(stretch));
    if (from > to) return {};
    std::vector<Key> keys{key_on(stretch, from)};
    keys.insert(keys.end(), first_key_after(stretch.keys, from), first_key_after(stretch.keys, to));
    if (keys.back().time < to) keys.push_back(key_on(stretch, to));
    return keys;
}

std::size_t size_of(const Film& film) {
    std::size_t size = film.impacts.size();
    for (const Track& track : film.tracks) {
        for (const Stretch& stretch : track) size += stretch.keys.size();
    }
    return size;
}

void crop(Film& film, double focus, std::size_t size) {
    if (size_of(film) <= size) return;
    focus = std::clamp(focus, film.from, film.to);
    std::vector<double> distances;
    for (const double time : film.impacts) distances.push_back(std::abs(time - focus));
    for (const Track& track : film.tracks) {
        for (const Stretch& stretch : track) {
            for (const Key& key : stretch.keys) distances.push_back(std::abs(key.time - focus));
        }
    }
    const auto cut = distances.begin() + std::ptrdiff_t(size);
    std::nth_element(distances.begin(), cut, distances.end());
    // Just short of the first that doesn't fit, since a crowd of keys may share its time.
    const double reach = *cut * (1 - 1e-9);
    film.from = std::max(film.from, focus - reach);
    film.to = std::min(film.to, focus + reach);
    std::erase_if(film.impacts, [&](double time) { return time < film.from || time > film.to; });
    for (Track& track : film.tracks) {
        for (Stretch& stretch : track) crop_keys(stretch.keys, film.from, film.to);
    }
}

}  // namespace carom::web
