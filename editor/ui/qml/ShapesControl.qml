import QtQuick
import Topple

// Chooses which of a body's shapes, or of a listener's actions, to edit.
Flow {
    id: control

    required property FieldRow row

    leftPadding: row.label ? 0 : Metrics.margin
    rightPadding: leftPadding
    bottomPadding: 4
    spacing: 4

    // qmllint disable unqualified
    Repeater {
        model: control.row.texts.length

        Chip {
            id: chip

            required property int index

            objectName: control.row.name + "." + index
            text: control.row.texts[index] ?? ""
            lit: Array.from(control.row.lit).includes(index)
            onClicked: control.row.shapeWanted(index, false)

            MouseArea {
                anchors.fill: parent
                onClicked: mouse => control.row.shapeWanted(chip.index, (mouse.modifiers & Qt.ShiftModifier) !== 0)
            }
        }
    }
}
