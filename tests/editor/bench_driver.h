#pragma once

#include "records.h"
#include "workbench.h"

#include <topple/scene_file.h>

namespace topple {

/// A Workbench with a hand on it. Points are in the world.
struct BenchDriver : Workbench {
    using Workbench::Workbench;

    const Scene& scene() const { return document.scene(); }
    std::string bytes() const { return serializeScene(scene(), SceneFormat::Text); }
    Ref bodyRef(std::size_t place) const { return recordAt(scene(), Kind::Body, place); }

    void click(const Pointer& at) {
        tool().move(at);
        tool().press(at);
        tool().release(at);
    }
    /// Leaves the button down.
    void startDrag(Vec2 from, const Pointer& to) {
        tool().press({from});
        tool().move({(from + to.position) / 2});
        tool().move(to);
    }
    void drag(Vec2 from, const Pointer& to) {
        startDrag(from, to);
        tool().release(to);
    }
    void drawBox(Vec2 from, Vec2 to) {
        chooseTool("rectangle");
        drag(from, {to});
    }
    void drawPolygon(const Ring& points) {
        chooseTool("polygon");
        for (const Vec2 point : points) click({point});
        tool().key(ToolKey::Enter);
    }
    void set(Ref ref, std::string_view field, const scene::Value& value) {
        document.edit(Phrase("Set"), [&](Scene& edited, Selection&) {
            changeField(edited, ref, field, [&](const scene::Value&) { return value; });
        });
    }
    const Figure& figureOf(std::size_t place) { return index().find(bodyRef(place).key)->figures.front(); }
};

} // namespace topple
