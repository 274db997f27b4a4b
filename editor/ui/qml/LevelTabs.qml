// qmllint disable unqualified
import QtQuick
import Topple

// A tab for each open level. They are dragged into order.
Rectangle {
    id: bar

    required property Workspace workspace
    readonly property var tabs: workspace.tabs
    readonly property real widest: Math.max(72, Math.min(240, Math.floor((width - 90) / Math.max(tabs.length, 1))))

    function drop(tab: LevelTab, x: real): void {
        const under = row.childAt(Math.max(1, Math.min(row.width - 1, x)), 1);
        workspace.select(tab);
        workspace.move(tab, Array.from(row.children).indexOf(under));
    }

    height: 30
    color: Theme.chrome
    visible: tabs.length > 0
    Accessible.role: Accessible.PageTabList
    Accessible.name: qsTr("Levels")

    Rule {
        anchors.bottom: parent.bottom
        width: parent.width
    }
    CommandButton {
        x: 9
        y: 2
        command: bar.workspace.command("file.welcome")
        iconSize: 16
    }
    Row {
        id: row
        x: 44

        Repeater {
            model: bar.tabs

            PageTab {
                id: tab

                required property LevelTab modelData
                readonly property bool modified: modelData !== null && modelData.modified

                objectName: "tab." + text
                width: Math.min(implicitWidth, bar.widest)
                z: drag.active ? 1 : 0
                rightPadding: 30
                text: modelData ? modelData.name : ""
                current: modelData === bar.workspace.tab && !bar.workspace.welcoming
                Accessible.description: modified ? qsTr("Unsaved") : ""
                onClicked: bar.workspace.select(modelData)

                transform: Translate {
                    x: drag.active ? drag.activeTranslation.x : 0
                }

                DragHandler {
                    id: drag

                    property real last

                    target: null
                    yAxis.enabled: false
                    onCentroidChanged: if (active)
                        last = centroid.scenePosition.x - row.x
                    onActiveChanged: if (!active)
                        Qt.callLater(bar.drop, tab.modelData, last)
                }
                MouseArea {
                    anchors.fill: parent
                    acceptedButtons: Qt.MiddleButton
                    onClicked: bar.workspace.close(tab.modelData)
                }
                IconButton {
                    objectName: tab.objectName + (tab.modified ? ".unsaved" : ".close")
                    x: tab.width - width - 5
                    y: 5
                    width: 20
                    height: 20
                    text: qsTr("Close %1").arg(tab.text)
                    iconName: tab.modified && !hovered ? "dot" : "close"
                    iconSize: 14
                    onClicked: bar.workspace.close(tab.modelData)
                }
                Tip {
                    text: tab.modelData ? tab.modelData.location : ""
                    visible: tab.hovered && !tab.pressed && text !== ""
                }
            }
        }
    }
    CommandButton {
        objectName: "tab.new"
        x: row.x + row.width + 4
        y: 2
        command: bar.workspace.command("file.new")
        iconName: "plus"
        iconSize: 16
    }
}
