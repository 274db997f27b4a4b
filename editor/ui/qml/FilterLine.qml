import QtQuick
import QtQuick.Layouts
import Topple

// One row of the matrix of filters. Its name stays in view while the ticks scroll.
Item {
    id: line

    required property FilterTable filters
    required property int nameWidth
    required property int columnWidth
    required property real scrolled
    required property int index
    required property string name
    required property var ticks
    required property bool assigned

    implicitWidth: nameWidth + ticks.length * columnWidth
    implicitHeight: Metrics.control + 2

    Rectangle {
        x: line.scrolled
        z: 1
        width: line.nameWidth
        height: line.height
        color: Theme.panel

        RowLayout {
            anchors.fill: parent
            anchors.leftMargin: Metrics.margin
            spacing: 4

            ValueBox {
                objectName: "filters.name." + line.name
                value: line.name
                enabled: line.index > 0
                color: enabled ? Theme.text : Theme.dimText
                Accessible.name: qsTr("Name of the filter")
                Layout.fillWidth: true
                onOffered: entry => line.filters.setName(line.index, entry)
            }
            Chip {
                id: assign
                objectName: "filters.assign." + line.name
                text: qsTr("Assign")
                lit: line.assigned
                enabled: line.filters.canAssign
                onClicked: line.filters.assign(line.index)

                Tip {
                    text: qsTr("Give %1 to the selected shapes").arg(line.name)
                    visible: assign.hovered
                }
            }
            IconButton {
                objectName: "filters.remove." + line.name
                text: qsTr("Delete %1").arg(line.name)
                iconName: line.index > 0 ? "close" : ""
                iconSize: 12
                enabled: line.index > 0
                onClicked: line.filters.remove(line.index)
            }
        }
    }

    // qmllint disable unqualified
    Repeater {
        model: line.ticks.length

        TickBox {
            required property int index
            readonly property string other: line.filters.names[index] ?? ""

            objectName: "filters.tick." + line.name + "." + other
            x: line.nameWidth + (index + 0.5) * line.columnWidth - 9
            width: 18
            ticked: line.ticks[index] ?? false
            opacity: index + line.index > 0 ? 1 : 0.4
            Accessible.name: qsTr("%1 with %2").arg(line.name).arg(other)
            onClicked: line.filters.toggle(line.index, index)
        }
    }
}
