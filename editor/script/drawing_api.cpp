#include "call.h"

namespace topple {
namespace {

using namespace std::string_view_literals;

constexpr std::size_t maxMarks = 100'000;
/// It shows on the canvas of either theme.
constexpr scene::Color defaultColor{0xe8, 0x8a, 0x1a};

/// Adds the mark in the style that is the call's argument `styleAt`.
void add(const Call& call, Mark mark, quint32 styleAt) {
    if (!call.stage.drawing) throw Error("it may be used only inside draw(g)");
    if (call.stage.state.marks.size() >= maxMarks) throw Error("at most 100,000 things may be drawn in a step");
    mark.color = defaultColor;
    mark.width = 2;
    if (const Argument style = call(styleAt, "style"); style.given()) {
        style.expectMembers(std::array{"color"sv, "fill"sv, "width"sv, "size"sv, "screen"sv});
        if (const Argument color = style.member("color"); color.given()) mark.color = color.color();
        if (const Argument width = style.member("width"); width.given()) mark.width = width.number(0.01, 1000);
        if (const Argument screen = style.member("screen"); screen.given()) mark.onScreen = screen.flag();
        if (const Argument size = style.member("size"); size.given() && mark.form == Mark::Form::Text)
            mark.size = size.number(0.01, 10'000);
        if (const Argument fill = style.member("fill"); fill.given() && fill.flag() && mark.form != Mark::Form::Path)
            mark.width = 0;
    }
    call.stage.state.marks.push_back(std::move(mark));
}

void line(const Call& call) {
    add(call, {.form = Mark::Form::Path, .points = {call(0, "from").point(), call(1, "to").point()}}, 2);
}

void circle(const Call& call) {
    const double radius = call(1, "radius").number(0, maxCoordinate);
    add(call, {.form = Mark::Form::Circle, .points = {call(0, "center").point()}, .size = radius}, 2);
}

void rectangle(const Call& call) {
    const Vec2 center = call(0, "center").point();
    const Vec2 half = call(1, "size").point() / 2;
    const Vec2 across{half.x, -half.y};
    add(call, {.form = Mark::Form::Polygon, .points = {center - half, center + across, center + half, center - across}},
        2);
}

void polygon(const Call& call) {
    add(call, {.form = Mark::Form::Polygon, .points = call(0, "points").points()}, 1);
}

void text(const Call& call) {
    const Vec2 position = call(1, "position").point();
    add(call, {.form = Mark::Form::Text, .points = {position}, .size = 16, .text = call(0, "text").wording()}, 2);
}

} // namespace

std::vector<ApiEntry> drawingApi() {
    using enum ApiEntry::Form;
    return {{"g", "line", Action, line},
            {"g", "circle", Action, circle},
            {"g", "box", Action, rectangle},
            {"g", "polygon", Action, polygon},
            {"g", "text", Action, text}};
}

} // namespace topple
