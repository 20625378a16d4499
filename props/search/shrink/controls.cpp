#include <carom/props/engines/builtin.hpp>
#include <carom/props/search/shrink/controls.hpp>

namespace carom {

Controls::Controls(const Scene& original, Property property, const Declaration& engine, PlayOptions options)
    : step_(engine.step), options_(options) {
    // The solvers run in this process, and the crash may be one of theirs.
    if (property == Property::crash) return;
    options_.stop_at.reset();
    for (const auto make : {make_exact_engine, make_step_engine}) {
        if (!empty() && engine.supports.has(Feature::continuous)) break;
        Control control{make()};
        if (why_unplayable(original, control.engine->declaration())) continue;
        control.player = std::make_unique<Player>(*control.engine);
        control.excused = failures(control, original);
        if (!control.excused.has(property)) controls_.push_back(std::move(control));
    }
}

bool Controls::hold(const Scene& scene) {
    return std::ranges::all_of(
        controls_, [&](Control& control) { return control.excused.has_all(failures(control, scene)); });
}

Properties Controls::failures(Control& control, Scene scene) {
    scene.physics.step = step_.value_or(scene.physics.step);
    // Two lawful engines may be a frame apart, so the same fault could fall just after the end.
    scene.duration += 2 * scene.physics.step;
    Properties failed;
    for (const Finding& finding : control.player->play(scene, options_).findings) {
        failed.add(finding.property);
    }
    return failed;
}

}  // namespace carom
