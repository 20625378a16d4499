// The scene reader: any bytes give either a clear refusal, or a valid scene that survives being written.
#include <carom/props/files/scene_file.hpp>
#include <carom/props/model/errors.hpp>
#include <carom/props/model/validity.hpp>

#include <cstdio>

namespace {

void require(bool holds, const char* breach) {
    if (holds) return;
    std::fprintf(stderr, "carom: %s\n", breach);
    std::abort();
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer fixes the name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    carom::Scene scene;
    try {
        scene = carom::parse_scene({reinterpret_cast<const char*>(data), size}, "input");
    } catch (const carom::InputError& error) {
        require(std::string_view(error.what()).starts_with("input:"), "The refusal doesn't name the file.");
        return 0;
    }
    require(carom::is_valid(scene), "The reader let an impossible scene through.");
    require(carom::parse_scene(carom::scene_text(scene), "rewritten") == scene,
            "The scene came back from its file as another.");
    scene.name.clear();
    scene.note.clear();
    scene.expect.reset();
    require(carom::parse_scene(carom::scene_line(scene), "sent") == scene,
            "An engine would be sent another scene.");
    return 0;
}
