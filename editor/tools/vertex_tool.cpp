#include "edits.h"
#include "glyphs.h"
#include "snapping.h"
#include "workbench.h"

#include <array>

namespace topple {
namespace {

std::array<Vec2, 4> cornersOf(const Aabb& box) {
    return {box.min, Vec2{box.max.x, box.min.y}, box.max, Vec2{box.min.x, box.max.y}};
}

/// Edits the vertices of the selected bodies.
class VertexTool final : public Tool {
public:
    using Tool::Tool;

    ~VertexTool() override {
        if (state_ == State::Boxing) bench.vertices = std::move(before_);
    }

    void press(const Pointer& at) override {
        const Chosen now = chosen();
        start_ = at.position;
        bench.vertices = before_ = now.refs;
        frame_ = now.frame;
        target_ = vertexAt(at.position);
        dragged_ = false;
        state_ = target_ ? State::Moving : grab(at.position);
        if (!target_ || before_.contains(target_->ref)) return;
        if (!at.shift) bench.vertices.clear();
        bench.vertices.insert(target_->ref);
    }

    void move(const Pointer& at) override {
        dragged_ = busy() && (dragged_ || length(at.position - start_) > bench.tolerance());
        if (!dragged_) return;
        if (state_ == State::Boxing) return boxSelect(at);
        const Transform map = state_ == State::Moving ? shift(at) : state_ == State::Turning ? turn(at) : scale(at);
        const Phrase label = state_ == State::Moving    ? Phrase("Move Vertices")
                             : state_ == State::Turning ? Phrase("Turn Vertices")
                                                        : Phrase("Scale Vertices");
        bench.document.preview(label, [&](Scene& scene, Selection&) {
            moveVertices(scene, bench.vertices, [&](Vec2 point) { return map.point(point); });
        });
    }

    void release(const Pointer& at) override {
        if (!busy()) return;
        bench.document.commit();
        if (!dragged_) click(at);
        state_ = State::Idle;
        dragged_ = false;
    }

    void doubleClick(const Pointer& at) override {
        const std::optional<Vertex> edge = target_ ? std::nullopt : edgeAt(at.position);
        if (!edge) return;
        state_ = State::Idle;
        bench.document.edit(Phrase("Add Vertex"), [&](Scene& scene, Selection&) {
            bench.vertices = {insertVertex(scene, edge->ref, pointOn(*edge, at))};
        });
    }

    bool key(ToolKey key) override { return key == ToolKey::Backspace && !busy() && deleteSelection(); }

    // With no vertex selected it does nothing, since a second Delete must not take the whole body.
    bool deleteSelection() override {
        const VertexSet doomed = chosen().refs;
        bench.document.edit(Phrase("Delete Vertices"), [&](Scene& scene, Selection& selection) {
            eraseVertices(scene, doomed);
            for (const VertexRef& vertex : doomed)
                if (const Ref body{Kind::Body, vertex.body}; !scene.bodies.find(body.key) && selection.contains(body))
                    selection = selection.toggled(body);
        });
        bench.vertices.clear();
        return !doomed.empty() || !all().empty();
    }

    bool nudge(Vec2 by) override {
        const VertexSet moved = chosen().refs;
        bench.document.edit(Phrase("Move Vertices"), [&](Scene& scene, Selection&) {
            moveVertices(scene, moved, [by](Vec2 point) { return point + by; });
        });
        return !moved.empty();
    }

    bool selectAll() override {
        bench.vertices.clear();
        for (const Vertex& vertex : all()) bench.vertices.insert(vertex.ref);
        return !bench.vertices.empty();
    }

    std::vector<ToolField> fields() override {
        const Chosen now = chosen();
        if (now.refs.empty()) return {};
        const Vec2 middle = now.frame.center();
        return {{"x", Phrase("X"), middle.x, -reach, reach, [this, middle](double x) { nudge({x - middle.x, 0}); }},
                {"y", Phrase("Y"), middle.y, -reach, reach, [this, middle](double y) { nudge({0, y - middle.y}); }}};
    }

    bool busy() const override { return state_ != State::Idle; }
    ToolCursor cursor() const override { return ToolCursor::Arrow; }

    Phrase hint() const override {
        switch (dragged_ ? state_ : State::Idle) {
        case State::Moving: return Phrase("Shift locks to an axis · Ctrl inverts snapping · Esc cancels");
        case State::Turning: return Phrase("Shift turns in steps of 15° · Esc cancels");
        case State::Scaling: return Phrase("Shift keeps the proportions · Ctrl inverts snapping · Esc cancels");
        case State::Boxing: return Phrase("Shift adds to the selection · Esc cancels");
        case State::Idle: break;
        }
        if (bench.document.selection().empty()) return Phrase("Click a box, polygon or polyline to edit its vertices");
        return Phrase("Drag a vertex, or a box around several · Double-click an edge to add one · Delete removes");
    }

    void draw(Painter& painter, const Palette& palette) const override {
        const Aabb visible = bench.camera.visible();
        std::map<Key, Region> outlines;
        for (const Vertex& vertex : all()) {
            Region& rings = outlines[vertex.ref.shape];
            if (vertex.ref.index == 0) rings.emplace_back();
            if (vertex.next) {
                rings.back().push_back(vertex.point);
            } else {
                rings.clear();
            }
            if (!visible.contains(vertex.point)) continue;
            const bool selected = bench.vertices.contains(vertex.ref);
            painter.at(vertex.point)
                .box({{-3.5, -3.5}, {3.5, 3.5}}, selected ? palette.accent : palette.canvas, palette.selection, 1.25);
        }
        for (const auto& [shape, rings] : outlines)
            for (const Vec2 point : crossings(rings))
                painter.at(point).circle({}, 5, palette.danger.faded(0.3), palette.danger, 1.5);

        if (!dragged_) drawHandles(painter, palette);
        if (dragged_ && state_ == State::Boxing) painter.box(box_, palette.accent.faded(0.1), palette.accent, 1);
        if (busy() || !bench.pointer) return;
        if (const auto vertex = vertexAt(bench.pointer->position)) {
            painter.at(vertex->point).circle({}, 8, palette.accent.faded(0.2), palette.accent, 1);
        } else if (const auto edge = edgeAt(bench.pointer->position)) {
            drawVertex(painter, pointOn(*edge, *bench.pointer), palette.accent, palette);
        }
    }

private:
    enum class State : std::uint8_t { Idle, Moving, Turning, Scaling, Boxing };
    struct Chosen {
        VertexSet refs;
        Aabb frame;
    };

    /// The furthest that a typed coordinate may go, in pixels.
    static constexpr double reach = 1e6;

    std::vector<Vertex> all() const { return verticesOf(bench.index(), bench.document.selection()); }

    /// Those of the workbench's vertices that still exist, in a selected body.
    Chosen chosen() const {
        Chosen found;
        for (const Vertex& vertex : all()) {
            if (!bench.vertices.contains(vertex.ref)) continue;
            found.refs.insert(vertex.ref);
            found.frame.include(vertex.point);
        }
        return found;
    }

    template <class Distance>
    std::optional<Vertex> nearest(Distance distanceTo) const {
        std::optional<Vertex> found;
        double least = 2 * bench.tolerance();
        for (const Vertex& vertex : all()) {
            if (const double distance = distanceTo(vertex); distance <= least) {
                least = distance;
                found = vertex;
            }
        }
        return found;
    }

    std::optional<Vertex> vertexAt(Vec2 point) const {
        return nearest([&](const Vertex& vertex) { return length(vertex.point - point); });
    }

    /// The vertex at which the edge starts.
    std::optional<Vertex> edgeAt(Vec2 point) const {
        return nearest([&](const Vertex& from) {
            return from.next ? distanceToSegment(point, from.point, *from.next) : infinity;
        });
    }

    /// Snapped along the edge and not to the grid, so that adding a vertex leaves the outline as it was.
    Vec2 pointOn(const Vertex& edge, const Pointer& at) const {
        const Vec2 along = unit(*edge.next - edge.point);
        const double distance = dot(at.position - edge.point, along);
        const double snapped = roundTo(distance, bench.snapStep(at));
        return edge.point + along * (snapped > 0 && snapped < length(*edge.next - edge.point) ? snapped : distance);
    }

    static bool hasHandles(const Aabb& frame) { return !frame.empty() && frame.size() != Vec2{}; }
    /// It stands clear of the vertices, so that they can still be picked.
    Aabb handleBox(const Aabb& frame) const { return frame.inflated(14 / bench.camera.zoom); }
    Vec2 knobOf(const Aabb& frame) const { return {frame.center().x, frame.min.y - 36 / bench.camera.zoom}; }

    void drawHandles(Painter& painter, const Palette& palette) const {
        const Aabb frame = chosen().frame;
        if (!hasHandles(frame)) return;
        const Aabb box = handleBox(frame);
        painter.box(box, palette.accent.faded(0), palette.accent.faded(0.6), 1);
        painter.line({box.center().x, box.min.y}, knobOf(frame), palette.accent.faded(0.6), 1);
        painter.at(knobOf(frame)).circle({}, 4.5, palette.canvas, palette.accent, 1.5);
        for (const Vec2 corner : cornersOf(box))
            painter.at(corner, pi / 4).box({{-3.5, -3.5}, {3.5, 3.5}}, palette.canvas, palette.accent, 1.5);
    }

    /// What a drag from a point that is on no vertex does.
    State grab(Vec2 point) {
        if (!hasHandles(frame_)) return State::Boxing;
        const auto on = [&](Vec2 handle) { return length(handle - point) <= 2 * bench.tolerance(); };
        if (on(knobOf(frame_))) return State::Turning;
        for (corner_ = 0; corner_ < 4; ++corner_)
            if (on(cornersOf(handleBox(frame_))[corner_])) return State::Scaling;
        return State::Boxing;
    }

    Transform shift(const Pointer& at) const {
        const Vec2 dragged = at.position - start_;
        const Vec2 by = roundTo(target_->point + dragged, bench.snapStep(at)) - target_->point;
        return Transform::translation(at.shift ? lockedToAxis(by, dragged) : by);
    }

    Transform turn(const Pointer& at) const {
        const Vec2 pivot = frame_.center();
        const double degrees = (angleOf(at.position - pivot) - angleOf(start_ - pivot)) * 180 / pi;
        return Transform::pose(pivot, roundTo(degrees, at.shift ? 15 : 1) * pi / 180) * Transform::translation(-pivot);
    }

    /// The opposite corner stays put.
    Transform scale(const Pointer& at) const {
        const Vec2 held = cornersOf(frame_)[corner_];
        const Vec2 fixed = cornersOf(frame_)[(corner_ + 2) % 4];
        const Vec2 was = tidy(held - fixed);
        const Vec2 now = roundTo(held + at.position - start_, bench.snapStep(at)) - fixed;
        Vec2 factor{was.x == 0 ? 1 : now.x / was.x, was.y == 0 ? 1 : now.y / was.y};
        if (at.shift) factor.x = factor.y = std::abs(was.x) < std::abs(was.y) ? factor.y : factor.x;
        return Transform::translation(fixed) * Transform::scaling(factor.x, factor.y) * Transform::translation(-fixed);
    }

    void boxSelect(const Pointer& at) {
        box_ = {start_, start_};
        box_.include(at.position);
        bench.vertices = at.shift ? before_ : VertexSet{};
        for (const Vertex& vertex : all())
            if (box_.contains(vertex.point)) bench.vertices.insert(vertex.ref);
    }

    void click(const Pointer& at) {
        if (target_) {
            if (!at.shift) bench.vertices = {target_->ref};
            if (at.shift && before_.contains(target_->ref)) bench.vertices.erase(target_->ref);
        } else if (state_ == State::Boxing) {
            if (!at.shift) bench.vertices.clear();
            const std::vector<Key> bodies = bench.index().bodiesAt(at.position, bench.tolerance());
            if (bodies.empty() || edgeAt(at.position)) return;
            const Ref body{Kind::Body, bodies.front()};
            bench.document.select(at.shift ? bench.document.selection().toggled(body) : Selection{body});
        }
    }

    State state_ = State::Idle;
    bool dragged_ = false;
    Vec2 start_;
    Aabb frame_; ///< Around the selected vertices, as they were at the press.
    Aabb box_;
    std::size_t corner_ = 0;
    std::optional<Vertex> target_;
    VertexSet before_;
};

} // namespace

std::unique_ptr<Tool> makeVertexTool(Workbench& bench) {
    return std::make_unique<VertexTool>(bench);
}

} // namespace topple
