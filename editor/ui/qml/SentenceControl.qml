import QtQuick
import Topple

Item {
    id: control

    required property FieldRow row

    implicitHeight: words.height + 2 * Metrics.gap + 4

    Rectangle {
        x: Metrics.margin
        width: control.width - 2 * x
        height: control.height - 4
        radius: Metrics.radius
        color: Qt.alpha(Theme.accent, 0.12)

        Icon {
            x: Metrics.gap
            y: Metrics.gap
            name: control.row.icon
            color: Theme.accent
        }
        Caption {
            id: words
            objectName: control.row.name
            x: 32
            y: Metrics.gap
            width: parent.width - x - Metrics.gap
            text: control.row.text
            font.pixelSize: Metrics.smallFontSize
            wrapMode: Text.Wrap
        }
    }
}
