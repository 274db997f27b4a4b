// qmllint disable unqualified
import QtQuick
import Topple

// A row of tabs, over the panel that is showing.
Rectangle {
    id: area

    required property Workspace workspace
    readonly property Dock dock: workspace.dock
    readonly property string file: dock.file
    readonly property bool open: file !== ""
    readonly property int barHeight: 31
    readonly property bool roomy: width > 100 * dock.tabs.length

    function load(): void {
        const wired = {
            "workspace": workspace
        };
        page.setSource(file, wired);
    }

    color: Theme.chrome
    onFileChanged: load()
    Component.onCompleted: if (open && !page.item)
        load()

    ListView {
        width: parent.width - fold.width - 8
        y: 1
        height: area.barHeight - 1
        orientation: ListView.Horizontal
        boundsBehavior: Flickable.StopAtBounds
        interactive: contentWidth > width
        clip: true
        model: area.dock.tabs
        Accessible.role: Accessible.PageTabList
        Accessible.name: qsTr("Panels")

        delegate: PageTab {
            required property int index
            required property var modelData

            objectName: "dock." + modelData.name
            text: modelData.title
            iconName: area.roomy ? modelData.icon : ""
            horizontalPadding: area.roomy ? Metrics.margin : Metrics.gap
            count: area.dock.counts[index] || 0
            current: area.dock.shown === modelData.name
            onClicked: area.workspace.command("panel." + modelData.name).trigger()
        }
    }
    CommandButton {
        id: fold
        x: parent.width - width - 4
        y: 2
        command: area.workspace.command("panel.dock")
        iconName: area.open ? "down" : "raise"
        iconSize: 16
    }
    Loader {
        id: page
        anchors.fill: parent
        anchors.topMargin: area.barHeight
        clip: true
    }
}
