import QtQuick
import Topple

Row {
    id: control

    required property FieldRow row

    spacing: 4

    TextControl {
        objectName: row.name + ".x"
        row: control.row
        suffix: "x"
        width: (control.width - 4) / 2
        Accessible.name: qsTr("%1 x").arg(row.label)
    }
    TextControl {
        objectName: row.name + ".y"
        row: control.row
        part: 1
        suffix: "y"
        width: (control.width - 4) / 2
        Accessible.name: qsTr("%1 y").arg(row.label)
    }
}
