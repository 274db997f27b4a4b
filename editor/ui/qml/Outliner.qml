import QtQuick
import QtQuick.Layouts
import Topple

Rectangle {
    id: panel

    required property Workspace workspace
    readonly property OutlinerModel outliner: workspace.level.outliner

    color: Theme.panel

    Connections {
        target: panel.outliner as QtObject

        function onRevealed(row: int): void {
            list.positionViewAtIndex(row, ListView.Contain);
        }
    }
    PanelTitle {
        id: title
        width: parent.width
        text: qsTr("Outliner")

        IconButton {
            objectName: "outliner.add"
            text: qsTr("Add a material, filter, CbType or listener")
            iconName: "plus"
            iconSize: 16
            onClicked: addMenu.open()

            CommandMenu {
                id: addMenu
                y: 30
                implicitWidth: 180
                commands: panel.workspace.commandsIn("add.")
            }
        }
    }
    RowList {
        id: list
        objectName: "outliner"
        anchors.fill: parent
        anchors.topMargin: title.height
        bottomMargin: Metrics.gap
        model: panel.outliner
        currentIndex: -1
        keyNavigationEnabled: false
        activeFocusOnTab: true
        Accessible.name: title.text
        Keys.onUpPressed: panel.outliner.selectNext(-1)
        Keys.onDownPressed: panel.outliner.selectNext(1)

        // qmllint disable unqualified
        delegate: MouseArea {
            id: row

            required property int index
            required property bool heading
            required property string kind
            required property string label
            required property string detail
            required property string iconName
            required property string material
            required property bool selected

            objectName: "outliner." + kind + (heading ? "" : "." + label)
            width: list.width
            height: Metrics.control
            hoverEnabled: true
            Accessible.role: Accessible.ListItem
            Accessible.name: label
            Accessible.selected: selected
            onClicked: mouse => {
                list.forceActiveFocus();
                panel.outliner.activate(index, mouse.modifiers);
            }
            onDoubleClicked: heading ? panel.outliner.activate(index, 0) : panel.workspace.command("view.fit").trigger()

            Rectangle {
                anchors.fill: parent
                anchors.leftMargin: 6
                anchors.rightMargin: 6
                anchors.bottomMargin: 1
                radius: Metrics.radius - 1
                color: row.selected ? Qt.alpha(Theme.accent, 0.24) : Theme.raised
                visible: row.selected || row.containsMouse
            }
            RowLayout {
                anchors.fill: parent
                anchors.leftMargin: row.heading ? 9 : 27
                anchors.rightMargin: 14
                spacing: row.heading ? 3 : Metrics.gap

                Icon {
                    name: row.iconName
                    color: row.material ? Theme.material(row.material) : row.kind === "joint" && !row.heading ? Theme.joint : Theme.dimText
                }
                Caption {
                    text: row.label
                    color: row.heading ? Theme.dimText : Theme.text
                    font.pixelSize: row.heading ? Metrics.smallFontSize : Metrics.fontSize
                    font.weight: row.heading ? Font.DemiBold : Font.Normal
                    Layout.fillWidth: true
                }
                Caption {
                    text: row.detail
                    color: row.selected ? Theme.dimText : Theme.faintText
                    font.pixelSize: Metrics.smallFontSize - 1
                }
            }
        }
    }
    EmptyNote {
        anchors.topMargin: title.height + 4
        text: qsTr("Bodies, joints and everything else in the level will be listed here.")
        visible: list.count === 0
    }
}
