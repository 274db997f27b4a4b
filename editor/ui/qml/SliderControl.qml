import QtQuick
import QtQuick.Layouts
import Topple

RowLayout {
    id: control

    required property FieldRow row

    spacing: Metrics.gap

    SlideBar {
        objectName: control.row.name + ".slider"
        to: 20
        stepSize: 0.1
        value: Number(control.row.text)
        Accessible.name: control.row.label
        Layout.fillWidth: true
        onMoved: control.row.inspector.dragTo(control.row.index, value.toFixed(1))
        onPressedChanged: if (!pressed)
            control.row.inspector.endDrag()
    }
    TextControl {
        row: control.row
        Layout.preferredWidth: 62
    }
}
