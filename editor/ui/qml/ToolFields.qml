import QtQuick
import Topple

// The numbers and choices that the chosen tool offers.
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
                readonly property var choices: field.choices || []

                spacing: 6

                Caption {
                    height: box.height
                    text: slot.field.label || ""
                    color: Theme.dimText
                }
                Segments {
                    objectName: "toolChoice." + slot.field.name
                    height: box.height
                    visible: slot.choices.length > 0
                    labels: slot.choices
                    current: Number(slot.field.text)
                    onChosen: index => card.level.setToolField(slot.field.name, String(index))
                }
                ValueBox {
                    id: box
                    objectName: "toolField." + slot.field.name
                    width: 72
                    visible: slot.choices.length === 0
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
