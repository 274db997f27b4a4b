#pragma once

#include "camera.h"
#include "carving.h"
#include "document.h"
#include "ghost_paths.h"
#include "kinship.h"
#include "overlays.h"
#include "playback.h"
#include "scene_index.h"
#include "tool.h"
#include "vertices.h"

namespace topple {

class Sandbox;

/// All that belongs to one open level, with no window: its document, view, playback and tool.
class Workbench {
public:
    /// What a drawn shape becomes.
    enum class Destination : std::uint8_t { DynamicBody, StaticBody, SelectedBody };

    struct Options {
        bool grid = true;
        bool snap = false; ///< To the grid.
        bool snapVertices = false;
        bool pieces = false;      ///< Whether every polygon shows its convex pieces.
        bool threeViews = false;  ///< Whether the XZ and Perspective views show.
        int sides = 6;            ///< Of a new regular polygon.
        double capsuleWidth = 30; ///< Pixels, as is the next.
        double brushWidth = 20;
        double blastRadius = 250;   ///< Pixels.
        double blastStrength = 900; ///< px/s.
        Destination destination = Destination::DynamicBody;
        Overlays overlays;
        bool ghosts = true;
        double ghostSeconds = 3;
        double speed = 1;    ///< Of playing.
        bool follow = false; ///< Whether the camera follows the selection while playing.
    };

    /// `wake` is Playback's, and that of the ghost paths.
    explicit Workbench(Document opened = Document(), std::function<void()> wake = {});
    ~Workbench();

    Document document;
    Camera camera;
    Playback playback;
    GhostPaths ghosts;
    Options options;
    std::optional<Pointer> pointer; ///< Unset while it is off the canvas.
    VertexSet vertices;             ///< The vertex tool's selection, which outlasts a cancelled drag.

    /// What tools and the inspector edit: the document, or while the level runs, the Sandbox's stand-in for it.
    Document& working();
    const Document& working() const;
    /// Passes edits on to a running level, and shows it in `working`. To be called after every action and every poll.
    /// Returns why the level refused an edit, if it has.
    std::string keepUp();
    /// Stops the level, and makes its present state the document's, as one step.
    void keepState();

    /// Of the working scene as it now is.
    const SceneIndex& index() const;
    /// That index's images, to which bitmaps can be handed.
    ImageIndex& images();
    const Kinship& kinship();
    /// What goes along with the selection. It lasts until it is asked for again after a change.
    const Load& load();
    /// The selection, with the records of its load.
    Selection selectionWithLoad();
    /// Tells this level from all others, in this process or another. Saving it elsewhere does not change that.
    const std::string& identity() const { return identity_; }

    /// A run has a choice of its own, which starts as the hand.
    Tool& tool();
    const ToolEntry& chosenTool() const;
    /// Some tools are only for editing, and some only for a running level.
    bool offers(const ToolEntry& entry) const;
    /// Does nothing unless it is on offer. Throws Error if the table has no such tool.
    void chooseTool(std::string_view name);
    /// Stops the level, and puts a tool in place of the chosen one until the next `interrupt`.
    void runTool(std::unique_ptr<Tool> tool);
    /// Drops whatever the tool is in the middle of, and any gesture.
    void interrupt();
    /// Esc. The first that applies: interrupts, takes the hand, stops the level, takes the first tool, deselects.
    void backOut();

    /// Level pixels within which the pointer counts as on something.
    double tolerance() const { return 4 / camera.zoom; }
    /// What lengths are rounded to: a grid cell if snapping, which Ctrl inverts; else a pixel, or less up close.
    double snapStep(const Pointer& at) const;
    /// The vertex that the pointer snaps to, if any. What a gesture is changing has none.
    std::optional<Vec2> snappedVertex(const Pointer& at) const;
    Vec2 snapped(const Pointer& at) const;
    /// The same, but with Shift on a line from `from` at a multiple of 15 degrees.
    Vec2 snappedFrom(Vec2 from, const Pointer& at) const;

    /// Moves the selection, as one step.
    void nudge(Vec2 shift);
    /// Copies the selection to just right of itself, and selects the copy.
    void duplicateSelection();
    /// The tool's selection, if it has one of its own, or else the document's.
    void deleteSelection();
    /// The document's selection, with the members of its compounds.
    void eraseSelection(Phrase label);
    void selectAll();
    /// Combines the selected bodies into the lowest of them, as one step. Throws Error if nothing would be left.
    void combineSelection(Combination how);
    /// Grows the selected bodies by a number of grid cells, or shrinks them if it is negative. Throws likewise.
    void inflateSelection(int cells);
    /// Adds a record that has no place on the canvas, such as a material, and selects it.
    void addToLibrary(Kind kind);
    /// Shows the selection, or else everything.
    void fitView();
    /// Selects a record, if it is still there, and brings it into view.
    void reveal(Ref subject);

    /// The selection and what the tool shows, in screen pixels.
    void drawOverlay(DrawList& list, const Palette& palette, double pixelRatio);

private:
    /// Opens or closes the sandbox if the level has started or stopped.
    void matchPlayback();

    mutable SceneIndex index_;
    Kinship kinship_;
    std::optional<std::pair<Selection, Load>> load_; ///< With the selection that it is of, in `kinship_`'s scene.
    std::string identity_;
    const ToolEntry* chosen_;
    const ToolEntry* chosenForRun_ = nullptr;
    std::unique_ptr<Sandbox> sandbox_;
    std::unique_ptr<Tool> tool_;
};

/// The multiple of `step` nearest to the value.
double roundTo(double value, double step);
Vec2 roundTo(Vec2 point, double step);

} // namespace topple
