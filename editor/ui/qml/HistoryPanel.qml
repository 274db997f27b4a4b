import QtQuick
import QtQuick.Layouts
import Topple

DockPanel {
    id: panel

    HistoryModel {
        id: history
        level: panel.level
        onMoved: list.positionViewAtIndex(position, ListView.Contain)
    }
    RowList {
        id: list
        objectName: "history"
        anchors.fill: parent
        topMargin: 4
        bottomMargin: 4
        model: history
        currentIndex: -1
        keyNavigationEnabled: false
        activeFocusOnTab: true
        Accessible.name: qsTr("History")
        Component.onCompleted: positionViewAtIndex(history.position, ListView.Contain)
        onHeightChanged: positionViewAtIndex(history.position, ListView.Contain)
        Keys.onUpPressed: history.goTo(history.position - 1)
        Keys.onDownPressed: history.goTo(history.position + 1)
        Keys.onShortcutOverride: event => event.accepted = event.key === Qt.Key_Home || event.key === Qt.Key_End
        Keys.onPressed: event => {
            event.accepted = event.key === Qt.Key_Home || event.key === Qt.Key_End;
            if (event.accepted)
                history.goTo(event.key === Qt.Key_Home ? 0 : count - 1);
        }

        // qmllint disable unqualified
        delegate: MouseArea {
            id: row

            required property int index
            required property string label
            required property string touched
            required property bool saved
            readonly property bool current: index === history.position
            readonly property bool undone: index > history.position

            objectName: "history." + index
            width: list.width
            height: 24
            hoverEnabled: true
            Accessible.role: Accessible.ListItem
            Accessible.name: label
            Accessible.description: touched
            Accessible.selected: current
            onClicked: {
                list.forceActiveFocus();
                history.goTo(index);
            }

            Rectangle {
                anchors.fill: parent
                anchors.leftMargin: 6
                anchors.rightMargin: 6
                radius: Metrics.radius - 1
                color: row.current ? Qt.alpha(Theme.accent, 0.24) : Theme.raised
                visible: row.current || row.containsMouse
            }
            RowLayout {
                anchors.fill: parent
                anchors.leftMargin: Metrics.margin
                anchors.rightMargin: 16
                spacing: Metrics.gap

                Caption {
                    text: row.index || ""
                    color: Theme.faintText
                    font.pixelSize: Metrics.smallFontSize - 1
                    horizontalAlignment: Text.AlignRight
                    Layout.preferredWidth: 26
                }
                Caption {
                    objectName: row.objectName + ".label"
                    text: row.label
                    color: row.undone ? Theme.faintText : Theme.text
                    Layout.preferredWidth: 150
                }
                Caption {
                    objectName: row.objectName + ".touched"
                    text: row.touched
                    color: row.undone ? Theme.faintText : Theme.dimText
                    font.pixelSize: Metrics.smallFontSize
                    Layout.fillWidth: true
                }
                Icon {
                    name: "save"
                    color: Theme.accent
                    visible: row.saved
                }
                Caption {
                    objectName: row.objectName + ".saved"
                    text: qsTr("Saved")
                    color: Theme.accent
                    font.pixelSize: Metrics.smallFontSize
                    visible: row.saved
                }
            }
        }
    }
}
