#include "commands/commands.h"

#include "dock.h"
#include "workspace.h"

namespace topple {

Commands panelCommands() {
    Commands table;
    for (const PanelSpec& panel : panelTable()) {
        table.push_back({.name = "panel." + panel.name,
                         .text = panel.title,
                         .icon = panel.icon,
                         .keys = panel.keys,
                         .run = [name = panel.name](Workspace& workspace) { workspace.dock()->toggle(name); },
                         .startsGroup = table.empty(),
                         .on = [name = panel.name](Workspace& workspace) { return workspace.dock()->shown() == name; }});
    }
    table.push_back({.name = "panel.dock",
                     .text = Command::tr("Show or Hide the Dock"),
                     .keys = "Ctrl+J",
                     .run = [](Workspace& workspace) { workspace.dock()->toggle(); }});
    return table;
}

} // namespace topple
