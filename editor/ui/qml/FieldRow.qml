import QtQuick
import Topple

// One InspectorRow: its label, its control and any remark. The control for the editor "Flag" is FlagControl.qml.
FocusScope {
    id: row

    required property InspectorModel inspector
    required property int index
    required property string editor
    required property string name
    required property string label
    required property string help
    required property string unit
    required property var texts
    required property string placeholder
    required property string icon
    required property string material
    required property string swatch
    required property string note
    required property string error
    required property string extra
    required property var lit
    required property bool on
    required property bool mixed
    required property bool numeric
    required property bool nested
    readonly property string text: texts[0] ?? ""

    signal done
    signal pickerWanted(Item anchor)
    signal colorWanted(Item anchor, color current)
    signal propertyMenuWanted(Item anchor)
    signal shapeWanted(int chip, bool add)
    signal nameOffered(string entry)

    function focusControl(): void {
        (control.item as Item).forceActiveFocus();
    }

    function rename(): void {
        caption.rename();
    }

    implicitHeight: control.height + (remark.visible ? remark.height + 3 : 0) + 4
    onDone: inspector.clearError(index)
    Component.onCompleted: control.setSource(editor + "Control.qml", {
            "row": row
        })

    Rectangle {
        x: Metrics.margin
        width: 2
        height: row.height
        color: Theme.outline
        visible: row.nested
    }
    FieldLabel {
        id: caption
        row: row
        x: Metrics.margin + (row.nested ? Metrics.gap : 0)
        width: Math.round(row.width * 0.39) - x
        visible: row.label !== ""
    }
    Loader {
        id: control
        x: row.label ? caption.x + caption.width + 6 : 0
        width: row.label ? row.width - x - (row.extra ? button.width + 6 : Metrics.margin) : row.width
    }
    Loader {
        id: button
        x: row.width - width - 4
        active: row.extra !== ""

        // qmllint disable unqualified
        sourceComponent: IconButton {
            objectName: row.name + (row.extra === "unfold" ? ".unfold" : ".menu")
            text: row.extra === "unfold" ? qsTr("Edit %1 here").arg(row.text) : qsTr("Rename, retype or remove %1").arg(row.label)
            iconName: row.extra === "unfold" ? "adjust" : "down"
            iconSize: 16
            lit: row.extra === "unfold" && row.on
            onClicked: row.extra === "unfold" ? row.inspector.toggle(row.index) : row.propertyMenuWanted(button)
        }
    }
    Caption {
        id: remark
        objectName: row.name + ".note"
        x: row.label ? control.x : Metrics.margin
        y: control.height + 2
        width: row.width - x - 4
        text: row.error || row.note
        color: row.error ? Theme.danger : Theme.accent
        font.pixelSize: Metrics.smallFontSize
        wrapMode: Text.Wrap
        visible: text !== ""
    }
}
