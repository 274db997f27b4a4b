import QtQuick
import Topple

// A row's label. Dragging it scrubs a number, or a vector along the way that the drag starts. A property's is renamed here.
Item {
    id: label

    // The FieldRow, which cannot be named here since it names this.
    required property var row

    function rename(): void {
        renamer.active = true;
        (renamer.item as Item).forceActiveFocus();
    }

    objectName: row.name + ".label"
    height: Metrics.control

    Caption {
        anchors.fill: parent
        text: label.row.label
        color: area.part >= 0 ? Theme.accent : area.containsMouse && label.row.numeric ? Theme.text : Theme.dimText
        fontSizeMode: Text.HorizontalFit
        minimumPixelSize: Metrics.smallFontSize - 1
    }
    MouseArea {
        id: area

        property point last
        property real steps
        // Which coordinate is being scrubbed; -1 until the pointer has moved far enough.
        property int part: -1

        function finish(): void {
            if (part < 0)
                return;
            part = -1;
            label.row.inspector.endDrag();
            label.row.done();
        }

        anchors.fill: parent
        hoverEnabled: true
        preventStealing: label.row.numeric
        cursorShape: !label.row.numeric ? Qt.ArrowCursor : label.row.editor === "Vector" ? Qt.SizeAllCursor : Qt.SizeHorCursor
        onPressed: mouse => {
            last = mapToGlobal(mouse.x, mouse.y);
            steps = 0;
        }
        onPositionChanged: mouse => {
            if (!pressed || !label.row.numeric)
                return;
            const now = mapToGlobal(mouse.x, mouse.y);
            const across = now.x - last.x;
            const down = now.y - last.y;
            if (part < 0) {
                if (Math.max(Math.abs(across), Math.abs(down)) < 3)
                    return;
                part = label.row.editor === "Vector" && Math.abs(down) > Math.abs(across) ? 1 : 0;
                forceActiveFocus();
            }
            last = now;
            steps += Math.round(part === 1 ? down : across) * Metrics.pace(mouse.modifiers);
            label.row.inspector.dragBy(label.row.index, part, steps);
        }
        onReleased: finish()
        onCanceled: finish()
        onDoubleClicked: if (label.row.extra === "property")
            label.rename()
        Keys.onEscapePressed: label.row.inspector.cancelDrag()
    }
    Tip {
        text: label.row.unit ? qsTr("%1 (%2): %3").arg(label.row.label).arg(label.row.unit).arg(label.row.help) : qsTr("%1: %2").arg(label.row.label).arg(label.row.help)
        visible: area.containsMouse && !area.pressed
    }
    Loader {
        id: renamer
        anchors.fill: parent
        anchors.leftMargin: -7
        active: false

        // qmllint disable unqualified
        sourceComponent: ValueBox {
            objectName: "property.name"
            value: label.row.label
            refused: label.row.error !== ""
            Accessible.name: qsTr("Name of the property")
            onOffered: entry => label.row.nameOffered(entry)
            onDone: label.row.done()
            onEditingFinished: hideSoon.start()
        }
    }
    Timer {
        id: hideSoon
        interval: 0
        onTriggered: renamer.active = false
    }
}
