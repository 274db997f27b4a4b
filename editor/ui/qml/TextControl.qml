import QtQuick
import Topple

// Also the box of the controls that have more than a box.
ValueBox {
    required property FieldRow row
    property int part: 0

    function step(direction: int, modifiers: int): void {
        if (!row.numeric)
            return;
        offer();
        row.inspector.step(row.index, part, direction * Metrics.pace(modifiers));
        selectAll();
    }

    objectName: row.name
    value: row.texts[part] ?? ""
    placeholderText: row.placeholder
    refused: row.error !== ""
    suffix: row.unit
    Accessible.name: row.label
    Accessible.description: row.help
    onOffered: entry => row.inspector.setText(row.index, part, entry)
    onDone: row.done()
    Keys.onUpPressed: event => step(1, event.modifiers)
    Keys.onDownPressed: event => step(-1, event.modifiers)
}
