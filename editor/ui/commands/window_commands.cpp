#include "commands.h"

#include "dock.h"
#include "preferences.h"
#include "workspace.h"

namespace topple {
namespace {

std::function<void(Workspace&)> showSheet(const char* file) {
    return [file](Workspace& workspace) { emit workspace.sheetRequested(file); };
}

} // namespace

Commands tabCommands() {
    Commands table{
        {"view.nextTab", Command::tr("Next Tab"), "", "Ctrl+Tab", [](Workspace& in) { in.selectNext(1); }},
        {"view.previousTab", Command::tr("Previous Tab"), "", "Ctrl+Shift+Tab",
         [](Workspace& in) { in.selectNext(-1); }},
        {"view.moveTabLeft", Command::tr("Move Tab Left"), "", "Ctrl+Shift+PgUp", [](Workspace& in) { in.moveBy(-1); }},
        {"view.moveTabRight", Command::tr("Move Tab Right"), "", "Ctrl+Shift+PgDown",
         [](Workspace& in) { in.moveBy(1); }},
    };
    for (CommandSpec& spec : table) spec.submenu = Command::tr("Tabs");
    table.front().startsGroup = true;
    return table;
}

Commands panelCommands() {
    Commands table;
    for (const PanelSpec& panel : panelTable()) {
        table.push_back(
            {.name = "panel." + panel.name,
             .text = panel.title,
             .icon = panel.icon,
             .keys = panel.keys,
             .run = [name = panel.name](Workspace& workspace) { workspace.dock()->toggle(name); },
             .submenu = Command::tr("Panels"),
             .on = [name = panel.name](Workspace& workspace) { return workspace.dock()->shown() == name; }});
    }
    table.push_back({.name = "panel.dock",
                     .text = Command::tr("Show or Hide the Dock"),
                     .keys = "Ctrl+J",
                     .run = [](Workspace& workspace) { workspace.dock()->toggle(); }});
    return table;
}

Commands windowCommands() {
    const auto light = [](Workspace& workspace) { return workspace.preferences()->lightTheme(); };
    Commands table{
        {.name = "view.lightTheme",
         .text = Command::tr("Light Theme"),
         .icon = "theme",
         .run = [light](Workspace& workspace) { workspace.preferences()->setLightTheme(!light(workspace)); },
         .startsGroup = true,
         .on = light},
        {"help.commands", Command::tr("Find a Command…"), "search", "Ctrl+Shift+P", showSheet("CommandPalette.qml")},
        {"help.shortcuts", Command::tr("Keyboard Shortcuts…"), "keyboard", "F1", showSheet("ShortcutSheet.qml")},
        {.name = "help.about",
         .text = Command::tr("About Topple"),
         .run = showSheet("AboutSheet.qml"),
         .startsGroup = true},
    };
    for (CommandSpec& spec : table) spec.withoutLevel = true;
    return table;
}

} // namespace topple
