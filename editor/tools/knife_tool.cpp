#include "carving.h"
#include "workbench.h"

namespace topple {
namespace {

class KnifeTool final : public Tool {
public:
    using Tool::Tool;

    void press(const Pointer& at) override { from_ = to_ = bench.snapped(at); }

    void move(const Pointer& at) override {
        if (from_) to_ = bench.snappedFrom(*from_, at);
    }

    void release(const Pointer& at) override {
        move(at);
        const std::optional<Vec2> from = std::exchange(from_, {});
        if (!from || length(to_ - *from) <= bench.tolerance()) return;
        const SceneIndex& index = bench.index();
        bench.working().edit(Phrase("Cut"),
                             [&](Scene& scene, Selection& selection) { selection = slice(scene, index, *from, to_); });
    }

    bool busy() const override { return from_.has_value(); }
    Phrase hint() const override {
        return Phrase("Drag across bodies to cut them · Shift locks the angle · Ctrl inverts snapping · Esc cancels");
    }

    void draw(Painter& painter, const Palette& palette) const override {
        if (!from_ || *from_ == to_) return;
        const Vec2 beyond = unit(to_ - *from_) * length(bench.camera.visible().size());
        painter.line(*from_ - beyond, to_ + beyond, palette.danger.faded(0.3), 1);
        painter.line(*from_, to_, palette.danger, 2);
    }

private:
    std::optional<Vec2> from_;
    Vec2 to_;
};

} // namespace

std::unique_ptr<Tool> makeKnifeTool(Workbench& bench) {
    return std::make_unique<KnifeTool>(bench);
}

} // namespace topple
