#include "commands.h"

#include "inspection.h"
#include "layer_edits.h"
#include "layers.h"
#include "library.h"
#include "qt_text.h"
#include "records.h"
#include "workbench.h"

namespace topple {
namespace {

/// Fills the selected shapes with the level's fluid of that name, adding it if need be. With none, it only adds one.
void pour(Scene& scene, Selection& selection, const FluidPreset& preset) {
    const std::vector<Ref> shapes = shapesIn(scene, selection);
    if (shapes.empty()) {
        selection = {addFluid(scene, preset)};
        return;
    }
    const auto listed = std::ranges::find(scene.fluids, std::string_view(preset.id), &scene::Fluid::id);
    const Key fluid = listed == scene.fluids.end() ? addFluid(scene, preset).key : listed->key;
    for (const Ref shape : shapes) changeField(scene, shape, "fluid", [&](const scene::Value&) { return fluid; });
}

/// The layer just above or below the current one, if there is one.
std::optional<Key> nextLayer(const Document& document, bool up) {
    const Scene& scene = document.scene();
    const std::size_t rank = layerRank(scene, document.currentLayer());
    if (up) return rank < scene.layers.size() ? std::optional(scene.layers[rank].key) : std::nullopt;
    if (rank == 0) return std::nullopt;
    return rank == 1 ? Key::None : scene.layers[rank - 2].key;
}

CommandSpec layerMove(CommandSpec spec, bool up) {
    spec.run = onLevel([up](Workbench& bench) {
        moveSelectionToLayer(bench.document, nextLayer(bench.document, up).value_or(Key::None));
    });
    spec.enabled = [up](Workbench& bench) {
        return editable(bench) && nextLayer(bench.document, up) && canChangeLayer(bench.document.selection());
    };
    return spec;
}

void addLayerAboveCurrent(Workbench& bench) {
    Document& document = bench.document;
    document.edit(Phrase("Add Layer"),
                  [&](Scene& scene, Selection& selection) { selection = {addLayer(scene, document.currentLayer())}; });
    document.setCurrentLayer(document.selection().begin()->key);
}

void selectUsers(Workbench& bench) {
    const Scene& scene = bench.document.scene();
    const Selection users = usersOf(scene, bench.document.selection());
    std::vector<Ref> pickable;
    std::ranges::copy_if(users, std::back_inserter(pickable), [&](Ref ref) { return isPickable(scene, ref); });
    if (!pickable.empty()) bench.document.select(Selection(std::move(pickable)));
}

bool selectionHasUsers(Workbench& bench) {
    const Selection& selection = bench.document.selection();
    return !selection.empty() && (isInLibrary(selection.begin()->kind) || selection.begin()->kind == Kind::Layer);
}

} // namespace

Commands organisingCommands() {
    Commands table{
        {"edit.selectUsers", Command::tr("Select What Uses It"), "users", "", onLevel(selectUsers), selectionHasUsers},
        layerMove({"edit.layerAbove", Command::tr("Move to Layer Above"), "", "Shift+PgUp"}, true),
        layerMove({"edit.layerBelow", Command::tr("Move to Layer Below"), "", "Shift+PgDown"}, false),
        {"add.layer", Command::tr("Layer"), "layer", "Ctrl+Shift+L", onLevel(addLayerAboveCurrent), editable},
    };
    table.front().startsGroup = table.back().startsGroup = true;
    for (const FluidPreset& preset : fluidPresets()) {
        const auto add = [&preset](Workbench& bench) {
            bench.document.edit(Phrase("Add"),
                                [&](Scene& scene, Selection& selection) { pour(scene, selection, preset); });
        };
        table.push_back({QString("add.") + preset.id, translated(preset.name), "fluid", "", onLevel(add), editable});
        table.back().startsGroup = &preset == fluidPresets().data();
        table.back().submenu = Command::tr("Ready-Made Fluid");
    }
    return table;
}

} // namespace topple
