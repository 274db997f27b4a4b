import QtQuick
import Topple

Flow {
    id: list

    required property string name
    required property string label
    required property var tags

    signal addWanted
    signal removeWanted(int tag)

    spacing: 4

    // qmllint disable unqualified
    Repeater {
        model: list.tags

        Rectangle {
            id: chip

            required property int index
            required property string modelData

            width: Math.min(Math.ceil(caption.implicitWidth) + 36, list.width)
            height: Metrics.control
            radius: height / 2
            color: Qt.alpha(Theme.accent, 0.2)

            Caption {
                id: caption
                anchors.fill: parent
                anchors.leftMargin: Metrics.gap + 2
                anchors.rightMargin: 24
                text: chip.modelData
                font.pixelSize: Metrics.smallFontSize
            }
            IconButton {
                objectName: list.name + ".remove." + chip.modelData
                x: chip.width - width - 2
                y: 2
                text: qsTr("Remove %1").arg(chip.modelData)
                iconName: "close"
                iconSize: 12
                onClicked: list.removeWanted(chip.index)
            }
        }
    }
    Well {
        width: Metrics.control
        height: Metrics.control

        IconButton {
            objectName: list.name
            text: qsTr("Add to %1").arg(list.label)
            iconName: "plus"
            iconSize: 16
            onClicked: list.addWanted()
        }
    }
}
