#include <carom/fuzz/input.hpp>
#include <carom/props/files/scene_file.hpp>
#include <carom/props/model/errors.hpp>
#include <carom/props/search/edit/numbers.hpp>

#include <cstring>

namespace carom {
namespace {

constexpr std::uint8_t raw_scene_format = 1;
constexpr std::size_t longest_list = 15;

struct RawSceneWriter {
    std::string bytes;

    template <class T>
    void operator()(const T& value) {
        bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
    }
};

/// Past the end of the bytes, values stay as they were.
struct RawSceneReader {
    std::string_view bytes;

    template <class T>
    void operator()(T& value) {
        if (bytes.size() >= sizeof value) bytes.copy(reinterpret_cast<char*>(&value), sizeof value);
        bytes.remove_prefix(std::min(bytes.size(), sizeof value));
    }
};

/// The format, written once for both directions.
template <class Transfer>
void transfer_raw_scene(Scene& raw, Transfer& transfer) {
    const auto small = [&](std::size_t value) {
        auto byte = std::uint8_t(std::min(value, longest_list));
        transfer(byte);
        return Index(byte % (longest_list + 1));
    };
    const auto presence = [&](auto& optional) {
        if (small(optional.has_value()) != 0 && !optional) optional.emplace();
    };
    const auto lengths = [&](auto&... lists) { (lists.resize(small(lists.size())), ...); };
    lengths(raw.balls, raw.boxes, raw.bars, raw.pockets, raw.springs, raw.shots);
    for (Spring& spring : raw.springs) {
        spring.a = small(spring.a);
        spring.b = small(spring.b);
    }
    for (Shot& shot : raw.shots) {
        shot.ball = small(shot.ball);
        presence(shot.time);
    }
    presence(raw.bounds);
    if (raw.bounds) transfer(*raw.bounds);
    transfer(raw.duration);
    for (const SceneNumber& number : numbers_of(raw)) transfer(*number.value);
    transfer(raw.physics.step);
}

Scene raw_scene_from_file(std::string_view text) {
    try {
        Scene scene = parse_scene(text, "seed");
        // It has walls of its own, and they needn't be closed.
        scene.bounds.reset();
        return decode_raw_scene(encode_raw_scene(std::move(scene)));
    } catch (const InputError&) {
        return {};
    }
}

}  // namespace

std::string encode_raw_scene(Scene raw) {
    RawSceneWriter writer;
    writer.bytes.reserve(1024);
    writer(raw_scene_format);
    transfer_raw_scene(raw, writer);
    return std::move(writer.bytes);
}

Scene decode_raw_scene(std::string_view bytes) {
    if (bytes.empty()) return {};
    if (bytes.front() != raw_scene_format) return raw_scene_from_file(bytes);
    Scene raw;
    RawSceneReader reader{bytes.substr(1)};
    transfer_raw_scene(raw, reader);
    return raw;
}

}  // namespace carom
