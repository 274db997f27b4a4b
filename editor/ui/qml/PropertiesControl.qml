import QtQuick
import Topple

// The head of a list of properties, with the button that adds one.
Item {
    id: control

    required property FieldRow row

    implicitHeight: Metrics.control

    Caption {
        x: Metrics.margin
        height: control.height
        text: control.row.text
        font.weight: Font.Medium
    }
    IconButton {
        id: add
        objectName: control.row.name
        x: control.width - width - 4
        text: qsTr("Add a property")
        tip: qsTr("Add a property. %1").arg(control.row.help)
        iconName: "plus"
        iconSize: 16
        onClicked: control.row.propertyMenuWanted(add)
    }
}
