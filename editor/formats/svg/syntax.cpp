#include "syntax.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>

namespace topple::svg {
namespace {

constexpr auto pixelsPerUnit = std::to_array<std::pair<std::string_view, double>>({
    {"", 1},
    {"px", 1},
    {"in", 96},
    {"cm", 96 / 2.54},
    {"mm", 96 / 25.4},
    {"q", 96 / 101.6},
    {"pt", 96.0 / 72},
    {"pc", 16},
    {"em", 16},
    {"rem", 16},
    {"ex", 8},
});

Transform transformNamed(std::string_view name, const std::vector<double>& values) {
    const std::size_t count = values.size();
    const double angle = count > 0 ? values[0] * pi / 180 : 0;
    if (name == "matrix" && count == 6) return {{values[0], values[1]}, {values[2], values[3]}, {values[4], values[5]}};
    if (name == "translate" && count == 1) return Transform::translation({values[0], 0});
    if (name == "translate" && count == 2) return Transform::translation({values[0], values[1]});
    if (name == "scale" && (count == 1 || count == 2)) return Transform::scaling(values.front(), values.back());
    if (name == "rotate" && count == 1) return Transform::pose({}, angle);
    if (name == "rotate" && count == 3) {
        const Vec2 pivot{values[1], values[2]};
        return Transform::pose(pivot, angle) * Transform::translation(-pivot);
    }
    if (name == "skewX" && count == 1) return {.yAxis = {direction(angle).y / direction(angle).x, 1}};
    if (name == "skewY" && count == 1) return {.xAxis = {1, direction(angle).y / direction(angle).x}};
    throw Error(fmt::format("there is no transform {} of {} numbers", inQuotes(name), count));
}

} // namespace

std::string_view Scanner::rest() {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r\n\f,"), rest_.size()));
    return rest_;
}

bool Scanner::atNumber() {
    return !done() && std::string_view("0123456789.+-").find(rest_.front()) != std::string_view::npos;
}

double Scanner::number() {
    if (!atNumber()) expected("a number");
    const std::string_view digits = rest_.substr(rest_.front() == '+' ? 1 : 0);
    double value = 0;
    const auto [end, failure] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
    if (failure != std::errc() || !(std::abs(value) <= 1e30)) expected("a number within 1e30 of 0");
    rest_.remove_prefix(static_cast<std::size_t>(end - rest_.data()));
    return value;
}

Vec2 Scanner::point() {
    const double x = number();
    return {x, number()};
}

bool Scanner::flag() {
    if (take("1")) return true;
    if (!take("0")) expected("an arc's flag, 0 or 1,");
    return false;
}

bool Scanner::take(std::string_view text) {
    if (!rest().starts_with(text)) return false;
    rest_.remove_prefix(text.size());
    return true;
}

char Scanner::letter() {
    const char first = rest().front();
    rest_.remove_prefix(1);
    return first;
}

void Scanner::expected(std::string_view what) {
    throw Error(fmt::format("expected {} at {}", what, done() ? "the end" : inQuotes(rest_.substr(0, 20))));
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
    std::vector<std::string_view> parts;
    for (std::size_t start = 0; start < text.size();) {
        const std::size_t end = std::min(text.find_first_of(separators, start), text.size());
        if (const std::string_view part = trimmed(text.substr(start, end - start)); !part.empty())
            parts.push_back(part);
        start = end + 1;
    }
    return parts;
}

std::string_view tagOf(const XmlElement& element) {
    return std::string_view(element.name).substr(element.name.starts_with("svg:") ? 4 : 0);
}

std::string_view hrefOf(const XmlElement& element) {
    return trimmed(element.attribute("href").value_or(element.attribute("xlink:href").value_or("")));
}

std::optional<double> lengthOf(const XmlElement& element, std::string_view key, double whole) {
    const std::string_view text = trimmed(element.attribute(key).value_or(""));
    if (text.empty() || text == "auto") return std::nullopt;
    if (Scanner scanner(text); scanner.atNumber()) {
        const double value = scanner.number();
        const std::string suffix = lowerCase(scanner.rest());
        if (suffix == "%") return value * whole / 100;
        for (const auto& [name, pixels] : pixelsPerUnit)
            if (suffix == name) return value * pixels;
    }
    throw Error(fmt::format("{} must be a length, not {}", key, inQuotes(text)));
}

Vec2 pointOf(const XmlElement& element, std::string_view x, std::string_view y, Vec2 viewport) {
    return {lengthOf(element, x, viewport.x).value_or(0), lengthOf(element, y, viewport.y).value_or(0)};
}

Transform parseTransform(std::string_view text) {
    Transform whole;
    if (trimmed(text) == "none") return whole;
    for (Scanner scanner(text); !scanner.done();) {
        const std::string_view name = trimmed(scanner.rest().substr(0, scanner.rest().find('(')));
        if (!scanner.take(name) || !scanner.take("(")) throw Error("a transform lacks its brackets: " + inQuotes(name));
        std::vector<double> values;
        while (!scanner.take(")")) values.push_back(scanner.number());
        whole = whole * transformNamed(name, values);
    }
    return whole;
}

std::optional<Aabb> viewBoxOf(const XmlElement& element) {
    Scanner scanner(element.attribute("viewBox").value_or(""));
    if (scanner.done()) return std::nullopt;
    const Vec2 corner = scanner.point();
    const Aabb box{corner, corner + scanner.point()};
    if (box.size().x <= 0 || box.size().y <= 0) throw Error("the width and height of its viewBox must be above 0");
    return box;
}

Transform fitting(const XmlElement& element, const Aabb& content, const Aabb& frame) {
    const std::string_view wish = element.attribute("preserveAspectRatio").value_or("");
    const auto asks = [&](std::string_view word) { return wish.find(word) != std::string_view::npos; };
    Vec2 scale{frame.size().x / content.size().x, frame.size().y / content.size().y};
    if (!asks("none")) scale.x = scale.y = asks("slice") ? std::max(scale.x, scale.y) : std::min(scale.x, scale.y);
    const auto share = [&](std::string_view least, std::string_view most) {
        return asks(least) ? 0 : asks(most) ? 1 : 0.5;
    };
    const Transform scaling = Transform::scaling(scale.x, scale.y);
    const Vec2 spare = frame.size() - scaling.vector(content.size());
    const Vec2 corner = frame.min + Vec2{spare.x * share("xMin", "xMax"), spare.y * share("YMin", "YMax")};
    return Transform::translation(corner) * scaling * Transform::translation(-content.min);
}

} // namespace topple::svg
