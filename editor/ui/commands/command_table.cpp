#include "commands.h"

#include "qt_text.h"
#include "record_names.h"
#include "workspace.h"

namespace topple {
namespace {

using Face = CommandSpec::Face;

CommandSpec anywhere(CommandSpec spec) {
    spec.withoutLevel = true;
    return spec;
}

Commands fileCommands() {
    return {
        anywhere({"file.new", Command::tr("New"), "file", "Ctrl+N", &Workspace::newLevel}),
        anywhere({"file.open", Command::tr("Open…"), "folder", "Ctrl+O", &Workspace::chooseAndOpen}),
        anywhere({.name = "file.welcome",
                  .text = Command::tr("Recent Files and Samples"),
                  .icon = "home",
                  .keys = "Ctrl+Shift+O",
                  .run = [](Workspace& workspace) { workspace.setWelcoming(!workspace.welcoming()); },
                  .on = &Workspace::welcoming}),
        {.name = "file.save",
         .text = Command::tr("Save"),
         .icon = "save",
         .keys = "Ctrl+S",
         .run = [](Workspace& workspace) { workspace.save(); },
         .startsGroup = true},
        {"file.saveAs", Command::tr("Save As…"), "", "Ctrl+Shift+S", [](Workspace& workspace) { workspace.saveAs(); }},
    };
}

Commands closingCommands() {
    return {
        {.name = "file.close",
         .text = Command::tr("Close"),
         .keys = "Ctrl+W",
         .run = [](Workspace& workspace) { workspace.close(workspace.tab()); },
         .startsGroup = true},
        anywhere({"file.quit", Command::tr("Quit"), "", "Ctrl+Q", &Workspace::quit}),
    };
}

Face historyFace(const QString& verb, const QString& icon, std::optional<Phrase> step) {
    return {step ? Command::tr("%1 %2").arg(verb, translated(*step)) : verb, icon};
}

/// Unlike most edits, those that ask this work on a running level too.
bool selectionAtHand(Workbench& bench) {
    return !bench.tool().busy() && !bench.working().selection().empty();
}

Commands editCommands() {
    return {
        {.name = "edit.undo",
         .keys = "Ctrl+Z",
         .run = onLevel([](Workbench& bench) {
             bench.tool().busy() || bench.document.inGesture() ? bench.interrupt() : bench.document.undo();
         }),
         .enabled = [](Workbench& bench) { return !running(bench) && bench.document.undoLabel(); },
         .face = [](Workbench& bench) { return historyFace(Command::tr("Undo"), "undo", bench.document.undoLabel()); }},
        {.name = "edit.redo",
         .keys = "Ctrl+Shift+Z; Ctrl+Y",
         .run = onLevel([](Workbench& bench) {
             bench.interrupt();
             bench.document.redo();
         }),
         .enabled = [](Workbench& bench) { return !running(bench) && bench.document.redoLabel(); },
         .face = [](Workbench& bench) { return historyFace(Command::tr("Redo"), "redo", bench.document.redoLabel()); }},
        {.name = "edit.duplicate",
         .text = Command::tr("Duplicate"),
         .keys = "Ctrl+D",
         .run = onLevel(&Workbench::duplicateSelection),
         .enabled = selectionAtHand,
         .startsGroup = true},
        {"edit.rename", Command::tr("Rename"), "", "F2", &Workspace::renameRequested,
         [](Workbench& bench) { return editable(bench) && bench.document.selection().size() == 1; }},
        {"edit.delete", Command::tr("Delete"), "", "Del", onLevel(&Workbench::deleteSelection), selectionAtHand},
        {.name = "edit.selectAll",
         .text = Command::tr("Select All"),
         .keys = "Ctrl+A",
         .run = onLevel(&Workbench::selectAll),
         .enabled = editable,
         .startsGroup = true},
    };
}

CommandSpec toggle(CommandSpec spec, bool Workbench::Options::* option) {
    spec.run = onLevel([option](Workbench& bench) { bench.options.*option ^= true; });
    spec.checked = [option](Workbench& bench) { return bench.options.*option; };
    spec.remembered = true;
    return spec;
}

std::function<void(Workspace&)> zoomBy(double factor) {
    return onLevel([factor](Workbench& bench) { bench.camera.zoomAt(bench.camera.viewport / 2, factor); });
}

Commands viewCommands() {
    using Options = Workbench::Options;
    return {
        {"view.zoomIn", Command::tr("Zoom In"), "", "Ctrl++; Ctrl+=", zoomBy(1.5)},
        {"view.zoomOut", Command::tr("Zoom Out"), "", "Ctrl+-", zoomBy(1 / 1.5)},
        {"view.actualSize", Command::tr("Zoom to 100%"), "", "Ctrl+0",
         onLevel([](Workbench& bench) { bench.camera.zoom = 1; })},
        {"view.fit", Command::tr("Fit Selection or All"), "fit", "F", onLevel(&Workbench::fitView)},
        toggle(
            {.name = "view.grid", .text = Command::tr("Show Grid"), .icon = "grid", .keys = "G", .startsGroup = true},
            &Options::grid),
        toggle({"view.snap", Command::tr("Snap to Grid"), "snap", "Shift+G"}, &Options::snap),
        toggle({"view.snapVertices", Command::tr("Snap to Vertices"), "", "Shift+V"}, &Options::snapVertices),
        toggle({"view.pieces", Command::tr("Show Convex Pieces"), "pieces", "Shift+P"}, &Options::pieces),
        toggle({"view.three", Command::tr("Three Views"), "views", "Ctrl+3"}, &Options::threeViews),
    };
}

Commands toolCommands() {
    Commands table;
    QString submenu;
    for (const ToolEntry& tool : toolTable()) {
        if (tool.startsGroup)
            submenu = tool.name == "pivot" ? Command::tr("Joints") : tool.name == "hinge" ? Command::tr("Rigs") : "";
        table.push_back({.name = "tool." + toQString(tool.name),
                         .text = translated(tool.text),
                         .icon = toQString(tool.name),
                         .keys = toQString(tool.shortcut),
                         .run = onLevel([&tool](Workbench& bench) { bench.chooseTool(tool.name); }),
                         .enabled = [&tool](Workbench& bench) { return bench.offers(tool); },
                         .checked = [&tool](Workbench& bench) { return &bench.chosenTool() == &tool; },
                         .startsGroup = tool.startsGroup,
                         .submenu = submenu});
    }
    return table;
}

Commands addCommands() {
    Commands table;
    for (const Kind kind : {Kind::Material, Kind::Filter, Kind::Fluid, Kind::Group, Kind::CbType}) {
        table.push_back({"add." + toQString(scene::nameOf(kind)), kindName(kind, false), kindIcon(kind), "",
                         onLevel([kind](Workbench& bench) { bench.addToLibrary(kind); }), editable});
    }
    return table;
}

Commands playCommands() {
    const auto playing = [](Workbench& bench) { return bench.playback.state() == Playback::State::Playing; };
    return {
        {.name = "play.toggle",
         .keys = "F5",
         .run = onLevel([playing](Workbench& bench) {
             if (!running(bench)) bench.interrupt();
             playing(bench) ? bench.playback.pause() : bench.playback.play(bench.document.scene());
         }),
         .face =
             [playing](Workbench& bench) {
                 return playing(bench) ? Face{Command::tr("Pause"), "pause"} : Face{Command::tr("Play"), "play"};
             }},
        {"play.step", Command::tr("Step"), "step", "F6", onLevel([](Workbench& bench) {
             if (!running(bench)) bench.interrupt();
             bench.playback.step(bench.document.scene());
         })},
        {"play.stop", Command::tr("Stop"), "stop", "Shift+F5", onLevel([](Workbench& bench) { bench.playback.stop(); }),
         running},
    };
}

} // namespace

std::function<void(Workspace&)> onLevel(std::function<void(Workbench&)> action) {
    return [action = std::move(action)](Workspace& workspace) { workspace.level()->act(action); };
}

bool running(Workbench& bench) {
    return bench.playback.running();
}

bool editable(Workbench& bench) {
    return !running(bench) && !bench.tool().busy();
}

bool selectionEditable(Workbench& bench) {
    return editable(bench) && !bench.document.selection().empty();
}

std::vector<CommandSpec> commandTable() {
    Commands table;
    const auto add = [&](Commands part) { std::ranges::move(part, std::back_inserter(table)); };
    add(fileCommands());
    add(exchangeCommands());
    add(closingCommands());
    add(editCommands());
    add(arrangeCommands());
    add(carvingCommands());
    add(viewCommands());
    add(ghostCommands());
    add(overlayCommands());
    add(tabCommands());
    add(panelCommands());
    add(toolCommands());
    add(addCommands());
    add(imageCommands());
    add(organisingCommands());
    add(symbolicCommands());
    add(listenerCommands());
    add(ruleCommands());
    add(scriptCommands());
    add(playCommands());
    add(timeCommands());
    add(sandboxCommands());
    add(windowCommands());
    return table;
}

} // namespace topple
