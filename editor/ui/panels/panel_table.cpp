#include "dock.h"

#include "open_level.h"

namespace topple {

std::vector<PanelSpec> panelTable() {
    std::vector<PanelSpec> table;
    table.push_back({"problems", Dock::tr("Problems"), "warning", "ProblemPanel.qml", "Ctrl+Shift+M",
                     [](OpenLevel& level) { return level.problems()->rowCount(); }});
    table.push_back({"tests", Dock::tr("Tests"), "test", "TestPanel.qml", "",
                     [](OpenLevel& level) { return level.tests()->failures(); }});
    table.push_back({"filters", Dock::tr("Filters"), "filter", "FilterPanel.qml"});
    table.push_back({"events", Dock::tr("Events"), "listener", "EventPanel.qml", "",
                     [](OpenLevel& level) { return static_cast<int>(level.bench().playback.events().size()); }});
    table.push_back({"plots", Dock::tr("Plots"), "plot", "PlotPanel.qml"});
    table.push_back({"pair", Dock::tr("Pair"), "pair", "PairPanel.qml"});
    table.push_back({"script", Dock::tr("Script"), "behaviour", "ScriptPanel.qml"});
    table.push_back({"export", Dock::tr("Export"), "export", "ExportPanel.qml"});
    table.push_back({"history", Dock::tr("History"), "history", "HistoryPanel.qml", "Ctrl+Shift+H"});
    return table;
}

} // namespace topple
