import QtQuick
import Topple

ChoiceBox {
    id: control

    required property FieldRow row

    objectName: row.name
    text: row.text
    placeholder: row.placeholder
    material: row.material
    swatch: row.swatch
    Accessible.name: row.label
    onClicked: row.pickerWanted(control)
}
