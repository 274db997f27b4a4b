import QtQuick
import Topple

// The numbers that the chosen tool lets you type.
Card {
    id: card

    required property OpenLevel level
    readonly property var fields: level.toolFields

    signal done

    width: row.width + 16
    height: row.height + 10
    color: Theme.panel
    visible: fields.length > 0

    // A near miss of a box must not draw on the level.
    MouseArea {
        anchors.fill: parent
    }
    Row {
        id: row
        anchors.centerIn: parent
        spacing: Metrics.gap

        // A count, so that a box outlives a change of its value.
        Repeater {
            model: card.fields.length

            // qmllint disable unqualified
            Row {
                id: slot

                required property int index
                readonly property var field: card.fields[index] || {}

                spacing: 6

                Caption {
                    height: box.height
                    text: slot.field.label || ""
                    color: Theme.dimText
                }
                ValueBox {
                    id: box
                    objectName: "toolField." + slot.field.name
                    width: 72
                    value: slot.field.text || ""
                    Accessible.name: slot.field.label || ""
                    onOffered: text => box.refused = !card.level.setToolField(slot.field.name, text)
                    onTextEdited: refused = false
                    onActiveFocusChanged: refused = false
                    onDone: card.done()
                }
            }
        }
    }
}
