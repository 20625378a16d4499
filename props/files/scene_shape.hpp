#pragma once

#include <carom/core/scene/scene.hpp>

#include <span>
#include <string_view>

// What may stand at each place of a scene file, and where it goes. With this the reader needs no copy of
// the document, so a scene takes no more memory than its balls.
namespace carom::scene_shape {

struct Shape;

/// A place in the scene that waits for a value.
struct Slot {
    const Shape* shape = nullptr;
    void* target = nullptr;
};

struct Field {
    std::string_view name;
    Slot (*open)(void* record);
    bool required = false;
    void (*unset)(void* record) = nullptr;  ///< Present if `null` means the same as leaving the key out.
};

/// A shape takes those kinds of JSON value for which it has a member set.
struct Shape {
    std::string_view expected;
    bool (*number)(void* target, double value) = nullptr;  ///< False if the value doesn't fit.
    void (*text)(void* target, std::string_view value) = nullptr;
    void (*truth)(void* target, bool value) = nullptr;
    Slot (*element)(void* target, std::size_t index) = nullptr;
    bool pair = false;  ///< A list of exactly two.
    std::span<const Field> fields;
};

Slot slot_for(Scene& scene);

}  // namespace carom::scene_shape
