#include <carom/cli/web/still/sheet.hpp>

#include <carom/props/files/text.hpp>

#include <fmt/format.h>

#include <array>

namespace carom::web {
namespace {

/// Renderers keep coordinates in 32 bits.
constexpr double farthest_pixel = 1e6;

std::string pixels(double value) {
    return fmt::format("{}", std::round(std::clamp(value, -farthest_pixel, farthest_pixel) * 10) / 10);
}

/// Brings a far point nearer without changing the way to it.
std::string pixels(Vec2 point) {
    const Vec2 near = point / std::max(1.0, rough_length(point) / farthest_pixel);
    return pixels(near.x) + "," + pixels(near.y);
}

void set_pixels(pugi::xml_node node, const char* name, double value) {
    node.append_attribute(name) = pixels(value).c_str();
}

void set_box(pugi::xml_node node, const Box& box) {
    const Box limit = grown({}, farthest_pixel / 2);
    const Box near{closest_point(limit, box.min), closest_point(limit, box.max)};
    set_pixels(node, "x", near.min.x);
    set_pixels(node, "y", near.min.y);
    set_pixels(node, "width", std::max(size(near).x, 0.5));
    set_pixels(node, "height", std::max(size(near).y, 0.5));
}

}  // namespace

pugi::xml_node Sheet::add(const char* tag, std::string_view style) {
    pugi::xml_node child = node_.append_child(tag);
    child.append_attribute("class") = std::string(style).c_str();
    return child;
}

Sheet Sheet::window(const Box& box) {
    const pugi::xml_node child = node_.append_child("svg");
    set_box(child, box);
    return Sheet(child);
}

void Sheet::rect(std::string_view style, const Box& box) { set_box(add("rect", style), box); }

void Sheet::circle(std::string_view style, Vec2 centre, double radius) {
    const pugi::xml_node child = add("circle", style);
    set_pixels(child, "cx", centre.x);
    set_pixels(child, "cy", centre.y);
    set_pixels(child, "r", std::max(radius, 1.0));
}

void Sheet::line(std::string_view style, std::span<const Vec2> points) {
    if (points.size() < 2) return;
    std::string list = pixels(points.front());
    Vec2 last = points.front();
    for (const Vec2& point : points.subspan(1)) {
        if (length(point - last) < 1 && &point != &points.back()) continue;
        list += " " + pixels(point);
        last = point;
    }
    add("polyline", style).append_attribute("points") = list.c_str();
}

void Sheet::line(std::string_view style, Vec2 from, Vec2 to) { line(style, std::array{from, to}); }

void Sheet::capsule(std::string_view style, Vec2 from, Vec2 to, double radius) {
    radius = std::max(radius, 0.5);
    const Vec2 side = radius * perpendicular(direction(to - from));
    const std::string outline =
        fmt::format("M{0}L{1}A{4},{4} 0 0 0 {2}L{3}A{4},{4} 0 0 0 {0}Z", pixels(from + side),
                    pixels(to + side), pixels(to - side), pixels(from - side), pixels(radius));
    add("path", style).append_attribute("d") = outline.c_str();
}

void Sheet::arrow(std::string_view style, Vec2 from, Vec2 to) {
    const Vec2 back = 7 * direction(from - to);
    const Vec2 side = 0.5 * perpendicular(back);
    line(style, std::array{from, to, to + back + side, to, to + back - side});
}

void Sheet::cross(std::string_view style, Vec2 centre, double reach) {
    for (const Vec2 arm : {Vec2{reach, reach}, Vec2{reach, -reach}}) line(style, centre - arm, centre + arm);
}

void Sheet::text(std::string_view style, Vec2 at, std::string_view words) {
    pugi::xml_node child = add("text", style);
    set_pixels(child, "x", at.x);
    set_pixels(child, "y", at.y);
    child.text() = printable(words).c_str();
}

}  // namespace carom::web
