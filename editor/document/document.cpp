#include "document.h"

#include "image_paths.h"
#include "layer_edits.h"
#include "problems.h"
#include "records.h"

#include <topple/scene_file.h>

namespace topple {

Document::Document(Scene scene, std::filesystem::path path)
    : now_{withAbsolutePaths(std::move(scene), path), {}}, path_(std::move(path)) {}

void Document::restore(Version version) {
    version.scene.lastKey = std::max(version.scene.lastKey, now_.scene.lastKey);
    version.scene.exports = now_.scene.exports;
    now_ = std::move(version);
}

void Document::select(Selection selection) {
    now_.selection = std::move(selection);
    if (now_.scene.layers.empty()) return;
    Selection placed = now_.selection;
    if (std::ranges::count(placed, Kind::Compound, &Ref::kind) > 0) {
        kinship_.update(now_.scene);
        placed = kinship_.loadOf(placed).records;
    }
    adoptLayerOf(*this, placed);
}

void Document::edit(Phrase label, const Edit& change) {
    cancel();
    preview(label, change);
    commit();
}

void Document::assign(Phrase label, Scene scene) {
    cancel();
    gesture_ = Step{label, now_, {}};
    Selection left = existingIn(scene, now_.selection);
    restore({std::move(scene), std::move(left)});
    commit();
}

void Document::mirror(Scene scene) {
    mirrors_ = true;
    gesture_.reset();
    steps_.clear();
    done_ = 0;
    restore({std::move(scene), now_.selection});
}

void Document::preview(Phrase label, const Edit& change) {
    Version next = gesture_ ? gesture_->before : now_;
    change(next.scene, next.selection);
    next.scene = withAbsolutePaths(std::move(next.scene), path_, now_.scene);
    putNewInLayer(next.scene, (gesture_ ? gesture_->before : now_).scene, currentLayer());
    if (!mirrors_) prefabs_.follow((gesture_ ? gesture_->before : now_).scene, next.scene);
    if (!gesture_) gesture_ = Step{label, now_, {}};
    restore(std::move(next));
}

void Document::commit() {
    if (!gesture_) return;
    Step step = std::move(*gesture_);
    gesture_.reset();
    if (step.before.scene == now_.scene) return;
    if (const auto faults = scene::findMalformed(now_.scene, step.before.scene); !faults.empty()) {
        restore(std::move(step.before));
        throw Error(faults.front().message());
    }

    if (savedAt_ > done_) savedAt_.reset();
    step.after = now_;
    step.serial = steps_.empty() ? 1 : steps_.back().serial + 1;
    steps_.resize(done_++);
    steps_.push_back(std::move(step));
}

void Document::cancel() {
    if (gesture_) restore(std::move(gesture_->before));
    gesture_.reset();
}

std::optional<Phrase> Document::undoLabel() const {
    return done_ > 0 ? std::optional(steps_[done_ - 1].label) : std::nullopt;
}

std::optional<Phrase> Document::redoLabel() const {
    return done_ < steps_.size() ? std::optional(steps_[done_].label) : std::nullopt;
}

void Document::undo() {
    cancel();
    if (done_ > 0) restore(steps_[--done_].before);
}

void Document::redo() {
    cancel();
    if (done_ < steps_.size()) restore(steps_[done_++].after);
}

void Document::goTo(std::size_t stepsDone) {
    cancel();
    stepsDone = std::min(stepsDone, steps_.size());
    if (stepsDone < done_) restore(steps_[stepsDone].before);
    if (stepsDone > done_) restore(steps_[stepsDone - 1].after);
    done_ = stepsDone;
}

void Document::save(const std::filesystem::path& path) {
    cancel();
    saveScene(withRelativePaths(now_.scene, path), path);
    path_ = path;
    savedAt_ = done_;
}

void Document::remember(const Scene& scene) {
    cancel();
    if (scene.exports == now_.scene.exports) return;
    now_.scene.exports = scene.exports;
    now_.scene.lastKey = std::max(now_.scene.lastKey, scene.lastKey);
    markUnsaved();
}

void Document::followScripts(const Scene& moved) {
    cancel();
    std::map<std::string, std::string> paths;
    for (const auto& change : moved.behaviours.changesSince(now_.scene.behaviours))
        paths[change.before->script] = change.after->script;
    if (paths.empty()) return;
    const auto follow = [&](Scene& scene) {
        for (const scene::Behaviour& behaviour : scene::List(scene.behaviours))
            if (const auto path = paths.find(behaviour.script); path != paths.end())
                scene.behaviours.update(behaviour.key, [&](scene::Behaviour& record) { record.script = path->second; });
    };
    follow(now_.scene);
    for (Step& step : steps_) {
        follow(step.before.scene);
        follow(step.after.scene);
    }
}

} // namespace topple
