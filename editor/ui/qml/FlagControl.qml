import QtQuick
import Topple

TickBox {
    required property FieldRow row

    objectName: row.name
    ticked: row.on
    mixed: row.mixed
    Accessible.name: row.label
    onClicked: row.inspector.toggle(row.index)
}
