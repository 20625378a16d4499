#pragma once

#include <carom/core/scene/motion.hpp>
#include <carom/props/engines/declaration.hpp>
#include <carom/props/model/outcome.hpp>

#include <cereal/archives/binary.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/vector.hpp>

#include <sstream>

// How carom's types cross to another process. Messages are never stored, so they have no version.
namespace carom {

/// Both ends are the same program, so a struct without pointers travels as its bytes.
template <class Archive, class T>
    requires std::is_trivially_copyable_v<T> && (std::is_aggregate_v<T> || requires(T set) { set.bits; })
void serialize(Archive& archive, T& value) {
    archive(cereal::binary_data(reinterpret_cast<char*>(&value), sizeof value));
}

template <class Archive>
void serialize(Archive& archive, Expectation& expect) {
    archive(expect.within, expect.collisions, expect.balls);
}

template <class Archive>
void serialize(Archive& archive, Scene& scene) {
    archive(scene.name, scene.note, scene.physics, scene.bounds, scene.balls, scene.boxes, scene.bars,
            scene.pockets, scene.springs, scene.home, scene.shots, scene.duration, scene.expect);
}

template <class Archive>
void serialize(Archive& archive, Declaration& engine) {
    archive(engine.name, engine.supports, engine.max_speed, engine.step, engine.tolerance, engine.table,
            engine.max_balls, engine.exact, engine.restitution, engine.overlapping_starts);
}

template <class Archive>
void serialize(Archive& archive, Snapshot& snapshot) {
    archive(snapshot.time, snapshot.balls);
}

template <class Archive>
void serialize(Archive& archive, Finding& finding) {
    archive(finding.property, finding.time, finding.balls, finding.wall, finding.message, finding.log,
            finding.signature, finding.excess, finding.speed, finding.other_run);
}

template <class Archive>
void serialize(Archive& archive, Outcome& outcome) {
    archive(outcome.findings, outcome.others, outcome.checked, outcome.strain, outcome.time, outcome.shots,
            outcome.collisions, outcome.balls, outcome.digest, outcome.contacts);
}

template <class Archive>
void serialize(Archive& archive, Motion& motion) {
    archive(motion.base, motion.from, motion.to, motion.legs, motion.impacts, motion.touches);
}

template <class... Parts>
std::string pack(const Parts&... parts) {
    std::ostringstream stream;
    cereal::BinaryOutputArchive{stream}(parts...);
    return std::move(stream).str();
}

template <class... Parts>
void unpack_all(std::string message, Parts&... parts) {
    std::istringstream stream(std::move(message));
    cereal::BinaryInputArchive{stream}(parts...);
}

template <class T>
T unpack(std::string message) {
    T value;
    unpack_all(std::move(message), value);
    return value;
}

}  // namespace carom
