#pragma once

#include <carom/core/math/box.hpp>

#include <pugixml.hpp>

#include <span>
#include <string>

namespace carom::web {

/// An SVG element to draw in. All measures are pixels, and `style` is a list of classes of still.css.
class Sheet {
  public:
    explicit Sheet(pugi::xml_node node) : node_(node) {}

    /// A part of this sheet with its own origin, which clips what is drawn in it.
    Sheet window(const Box& box);

    void rect(std::string_view style, const Box& box);
    void circle(std::string_view style, Vec2 centre, double radius);
    void line(std::string_view style, std::span<const Vec2> points);
    void line(std::string_view style, Vec2 from, Vec2 to);
    /// A line with rounded ends.
    void capsule(std::string_view style, Vec2 from, Vec2 to, double radius);
    void arrow(std::string_view style, Vec2 from, Vec2 to);
    void cross(std::string_view style, Vec2 centre, double reach);
    void text(std::string_view style, Vec2 at, std::string_view words);

  private:
    pugi::xml_node add(const char* tag, std::string_view style);

    pugi::xml_node node_;
};

}  // namespace carom::web
