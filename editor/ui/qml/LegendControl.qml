import QtQuick
import Topple

// Says what the canvas marks in a colour.
Caption {
    id: control

    required property FieldRow row

    objectName: row.name
    text: row.text
    leftPadding: Metrics.margin + 20
    bottomPadding: 4
    color: Theme.dimText
    font.pixelSize: Metrics.smallFontSize

    Rectangle {
        x: Metrics.margin
        y: 2
        width: 12
        height: 12
        radius: 3
        color: Qt.alpha(border.color, 0.3)
        border.color: control.row.on ? Theme.joint : Theme.accent
        border.width: 2
    }
}
