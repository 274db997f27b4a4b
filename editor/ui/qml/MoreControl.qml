import QtQuick
import QtQuick.Templates as T
import Topple

T.AbstractButton {
    id: fold

    required property FieldRow row
    readonly property color ink: hovered || visualFocus ? Theme.text : Theme.dimText

    objectName: row.name
    implicitHeight: 20
    hoverEnabled: true
    focusPolicy: Qt.TabFocus
    Accessible.name: row.text
    onClicked: row.inspector.toggle(row.index)

    Icon {
        x: Metrics.margin - 4
        y: 2
        name: fold.row.on ? "down" : "right"
        color: fold.ink
    }
    Caption {
        x: Metrics.margin + 14
        height: fold.height
        text: fold.row.text
        color: fold.ink
        font.pixelSize: Metrics.smallFontSize
    }
}
