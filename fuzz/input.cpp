#include <carom/fuzz/input.hpp>
#include <carom/props/errors.hpp>
#include <carom/props/files/scene_file.hpp>
#include <carom/props/search/edit/numbers.hpp>

#include <cstring>

namespace carom {
namespace {

constexpr std::uint8_t sketch_format = 1;
constexpr std::size_t longest_list = 15;

struct SketchWriter {
    std::string bytes;

    template <class T>
    void operator()(const T& value) {
        bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
    }
};

/// Past the end of the bytes, values stay as they were.
struct SketchReader {
    std::string_view bytes;

    template <class T>
    void operator()(T& value) {
        if (bytes.size() >= sizeof value) std::memcpy(&value, bytes.data(), sizeof value);
        bytes.remove_prefix(std::min(bytes.size(), sizeof value));
    }
};

/// The format, written once for both directions.
template <class Transfer>
void transfer_sketch(Scene& sketch, Transfer& transfer) {
    const auto small = [&](std::size_t value) {
        auto byte = std::uint8_t(std::min(value, longest_list));
        transfer(byte);
        return Index(byte % (longest_list + 1));
    };
    const auto presence = [&](auto& optional) {
        if (small(optional.has_value()) != 0 && !optional) optional.emplace();
    };
    const auto lengths = [&](auto&... lists) { (lists.resize(small(lists.size())), ...); };
    lengths(sketch.balls, sketch.boxes, sketch.bars, sketch.pockets, sketch.springs, sketch.shots);
    for (Spring& spring : sketch.springs) {
        spring.a = small(spring.a);
        spring.b = small(spring.b);
    }
    for (Shot& shot : sketch.shots) {
        shot.ball = small(shot.ball);
        presence(shot.time);
    }
    presence(sketch.bounds);
    if (sketch.bounds) transfer(*sketch.bounds);
    transfer(sketch.duration);
    for (const SceneNumber& number : numbers_of(sketch)) transfer(*number.value);
    transfer(sketch.physics.step);
}

Scene sketch_from_file(std::string_view text) {
    try {
        Scene scene = parse_scene(text, "seed");
        // It has walls of its own, and they needn't be closed.
        scene.bounds.reset();
        return decode_sketch(encode_sketch(std::move(scene)));
    } catch (const InputError&) {
        return {};
    }
}

}  // namespace

std::string encode_sketch(Scene sketch) {
    SketchWriter writer;
    writer.bytes.reserve(1024);
    writer(sketch_format);
    transfer_sketch(sketch, writer);
    return std::move(writer.bytes);
}

Scene decode_sketch(std::string_view bytes) {
    if (bytes.empty()) return {};
    if (bytes.front() != sketch_format) return sketch_from_file(bytes);
    Scene sketch;
    SketchReader reader{bytes.substr(1)};
    transfer_sketch(sketch, reader);
    return sketch;
}

}  // namespace carom
