import QtQuick
import Topple

TagList {
    id: control

    required property FieldRow row

    name: row.name
    label: row.label
    tags: row.texts
    onAddWanted: row.pickerWanted(control)
    onRemoveWanted: tag => row.inspector.removeTag(row.index, tag)
}
