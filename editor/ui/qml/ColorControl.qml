import QtQuick
import QtQuick.Layouts
import Topple

RowLayout {
    id: control

    required property FieldRow row

    spacing: 4

    Swatch {
        objectName: control.row.name + ".swatch"
        text: qsTr("Pick %1").arg(control.row.label)
        shade: control.row.swatch || (control.row.material ? Theme.material(control.row.material) : Theme.field)
        onClicked: control.row.colorWanted(control, shade)
    }
    TextControl {
        row: control.row
        Layout.fillWidth: true
    }
}
