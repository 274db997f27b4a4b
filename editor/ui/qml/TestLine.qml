import QtQuick
import QtQuick.Layouts
import Topple

// A TestRow.
MouseArea {
    id: line

    required property TestBoard board
    required property int index
    required property string name
    required property string label
    required property string result
    required property string status
    required property bool stale
    required property bool heads
    required property bool removable
    required property bool selected
    required property int step
    readonly property bool failed: status === "failed"

    objectName: "test." + name
    height: Math.max(Metrics.control, outcome.implicitHeight + 8)
    hoverEnabled: true
    Accessible.role: Accessible.ListItem
    Accessible.name: label
    Accessible.description: result

    Rectangle {
        anchors.fill: parent
        anchors.leftMargin: 6
        anchors.rightMargin: 6
        radius: Metrics.radius - 1
        color: line.selected ? Qt.alpha(Theme.accent, 0.18) : Theme.raised
        visible: line.selected || line.containsMouse
    }
    RowLayout {
        anchors.fill: parent
        anchors.leftMargin: Metrics.margin + (line.heads ? 0 : 22)
        anchors.rightMargin: 14
        spacing: Metrics.gap

        Icon {
            name: line.failed ? "error" : line.status !== "" ? "check" : line.heads ? "test" : "dot"
            color: line.stale || line.status === "" ? Theme.faintText : line.failed ? Theme.danger : Theme.playing
        }
        Caption {
            objectName: line.objectName + ".label"
            text: line.label
            font.weight: line.heads ? Font.DemiBold : Font.Normal
            Layout.preferredWidth: Math.round(line.width * 0.34) - (line.heads ? 0 : 22)
        }
        Caption {
            id: outcome
            objectName: line.objectName + ".result"
            text: line.result
            color: line.stale ? Theme.faintText : line.failed ? Theme.danger : Theme.dimText
            wrapMode: Text.Wrap
            Layout.fillWidth: true
        }
        Row {
            IconButton {
                objectName: line.objectName + ".step"
                text: qsTr("Go to Step %1").arg(line.step)
                iconName: "step"
                iconSize: 16
                visible: line.step > 0
                onClicked: line.board.goToStep(line.index)
            }
            IconButton {
                objectName: line.objectName + ".replay"
                text: qsTr("Replay on the Canvas")
                iconName: "play"
                iconSize: 16
                visible: line.heads
                onClicked: line.board.replay(line.index)
            }
            IconButton {
                objectName: line.objectName + ".run"
                text: qsTr("Run This Test")
                iconName: "test"
                iconSize: 16
                visible: line.heads
                onClicked: line.board.run(line.index)
            }
            IconButton {
                objectName: line.objectName + ".delete"
                text: qsTr("Delete")
                iconName: "close"
                iconSize: 16
                visible: line.removable
                onClicked: line.board.remove(line.index)
            }
        }
    }
}
