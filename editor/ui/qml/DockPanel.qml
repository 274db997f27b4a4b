import QtQuick
import Topple

// The root of a panel in the dock, which has a row in panel_table.cpp. It exists only while it shows.
Rectangle {
    required property Workspace workspace
    readonly property OpenLevel level: workspace.level

    color: Theme.panel
}
