#include "commands.h"

#include "exporter.h"
#include "importer.h"
#include "qt_text.h"
#include "workspace.h"

namespace topple {

Commands exchangeCommands() {
    Commands table{
        {.name = "file.import",
         .text = Command::tr("Import…"),
         .icon = "import",
         .keys = "Ctrl+Shift+I",
         .run = chooseAndImport,
         .startsGroup = true,
         .withoutLevel = true},
        {"file.importAgain", Command::tr("Import Again"), "", "Ctrl+Alt+I", importAgain,
         [](Workbench& bench) { return !bench.document.scene().imports.empty(); }},
        {.name = "file.export",
         .text = Command::tr("Export"),
         .icon = "export",
         .keys = "Ctrl+E",
         .run = [](Workspace& workspace) { workspace.exporter()->exportAgain(); },
         .startsGroup = true},
        {"file.exportAs", Command::tr("Export As…"), "", "Ctrl+Shift+E",
         [](Workspace& workspace) { workspace.exporter()->show(); }},
    };
    int index = 0;
    for (const ExportFormat& format : exportFormats()) {
        const auto choose = [place = index++](Workspace& workspace) {
            workspace.exporter()->chooseFormat(place);
            workspace.exporter()->show();
        };
        table.push_back({.name = "file.exportFor." + toQString(format.name),
                         .text = translated(format.title) + "…",
                         .run = choose,
                         .submenu = Command::tr("Export For")});
    }
    return table;
}

} // namespace topple
