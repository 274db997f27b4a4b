#pragma once

#include "phrase.h"
#include "prefabs.h"
#include "selection.h"

#include <filesystem>
#include <functional>
#include <optional>

namespace topple {

/// An open scene with its selection, its history and its file.
///
/// Every change is an Edit: a function that alters a copy of the scene and the selection. Copies share their
/// storage, so history keeps whole versions and needs to know nothing of what an edit did. Views keep the version
/// that they last showed, and update from the difference.
class Document {
public:
    /// If it throws, the document stays as it was.
    using Edit = std::function<void(Scene&, Selection&)>;

    struct Version {
        Scene scene;
        Selection selection;
    };
    struct Step {
        Phrase label;
        Version before;
        Version after;
        std::uint64_t serial = 0; ///< No other step of this document has had it.
    };

    /// `path` is empty for a level that has no file yet.
    explicit Document(Scene scene = {}, std::filesystem::path path = {});

    const Scene& scene() const { return now_.scene; }
    const Selection& selection() const { return now_.selection; }
    /// Selecting is not a step of the history. It makes the layer of what is selected the current one.
    void select(Selection selection);
    /// Where an edit that only adds bodies or backdrops, and names no layer, puts them. None is the base layer.
    Key currentLayer() const { return now_.scene.layers.find(currentLayer_) ? currentLayer_ : Key::None; }
    void setCurrentLayer(Key layer) { currentLayer_ = layer; }

    /// Makes one step of the history, unless the scene comes out equal. It first cancels any gesture.
    void edit(Phrase label, const Edit& change);
    /// One step to exactly this scene: no instance follows its prefab. Records that are gone leave the selection.
    void assign(Phrase label, Scene scene);
    /// Shows a scene that lives elsewhere, and drops the history. From then on, instances do not follow their prefabs.
    void mirror(Scene scene);
    /// Starts or continues a gesture. `change` is applied to the scene as it was before the gesture, so it
    /// replaces the last preview and errors never add up.
    void preview(Phrase label, const Edit& change);
    /// Ends the gesture, if there is one, as one step. If the result could not be saved, it cancels and throws Error.
    void commit();
    /// Ends the gesture, if there is one, as though it had never begun.
    void cancel();
    bool inGesture() const { return gesture_.has_value(); }

    /// What `undo` would take back, if anything.
    std::optional<Phrase> undoLabel() const;
    std::optional<Phrase> redoLabel() const;
    void undo();
    void redo();
    /// Oldest first, with those that have been undone.
    const std::vector<Step>& steps() const { return steps_; }
    std::size_t stepsDone() const { return done_; }
    /// How many steps were done in the version that the file holds, if the history has it.
    std::optional<std::size_t> savedAt() const { return savedAt_; }
    /// Undoes or redoes, in one go, until so many steps are done.
    void goTo(std::size_t stepsDone);

    const std::filesystem::path& path() const { return path_; }
    /// Whether it differs from its file, as judged by the place in the history.
    bool modified() const { return savedAt_ != done_; }
    /// For when no version in the history is known to match the file.
    void markUnsaved() { savedAt_.reset(); }
    /// Throws Error if it cannot write, and then changes nothing.
    void save(const std::filesystem::path& path);
    /// Takes the exports that `scene` lists. They are saved with the level, but are no step of its history.
    void remember(const Scene& scene);
    /// Takes the new paths of the scripts in `moved`, for all of the history, so that no undo leads back to the old.
    void followScripts(const Scene& moved);

private:
    void restore(Version version);

    Version now_;
    Key currentLayer_{};
    Kinship kinship_; ///< Finds the layer of a selected compound.
    PrefabKeeper prefabs_;
    bool mirrors_ = false;
    std::optional<Step> gesture_;
    std::vector<Step> steps_;
    std::size_t done_ = 0;                   ///< Steps from here on have been undone.
    std::optional<std::size_t> savedAt_ = 0; ///< Unset once the saved version has left the history.
    std::filesystem::path path_;
};

} // namespace topple
