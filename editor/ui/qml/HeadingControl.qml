import QtQuick
import QtQuick.Layouts
import Topple

Item {
    id: control

    required property FieldRow row

    implicitHeight: 34 + (row.index > 0 ? 4 : 0)

    Rectangle {
        anchors.fill: parent
        anchors.topMargin: control.height - 34
        anchors.bottomMargin: 4
        color: Theme.raised

        RowLayout {
            anchors.fill: parent
            anchors.leftMargin: Metrics.margin
            anchors.rightMargin: Metrics.margin
            spacing: Metrics.gap

            Icon {
                name: control.row.icon
            }
            Caption {
                text: control.row.text
                font.weight: Font.Medium
                Layout.fillWidth: true
            }
            Caption {
                objectName: control.row.name
                text: control.row.unit
                color: Theme.dimText
                font.pixelSize: Metrics.smallFontSize
            }
        }
    }
}
