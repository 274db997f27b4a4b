import QtQuick
import Topple

// A symbolic joint's source. It is checked at each key, and kept when the focus leaves or typing pauses without a fault.
Column {
    id: control

    required property FieldRow row
    readonly property string value: row.text
    property bool typed: false
    property var fault: ({})
    readonly property int faultAt: Math.min(fault.offset ?? -1, source.length)

    function check(): void {
        fault = row.inspector.checkSource(row.index, source.text);
    }

    function show(): void {
        if (source.text !== value)
            source.text = value;
        typed = false;
        check();
    }

    function keep(): void {
        if (typed) {
            typed = false;
            row.inspector.setText(row.index, 0, source.text);
        }
    }

    leftPadding: Metrics.margin
    bottomPadding: 2
    spacing: 4
    onValueChanged: show()
    Component.onCompleted: show()

    Well {
        width: control.width - 2 * Metrics.margin
        height: source.height
        focused: source.activeFocus
        refused: message.visible

        Rectangle {
            readonly property rect place: control.faultAt >= 0 && source.contentHeight > 0 ? source.positionToRectangle(control.faultAt) : Qt.rect(0, 0, 0, 0)

            x: 1
            y: place.y
            width: parent.width - 2
            height: place.height
            color: Qt.alpha(Theme.danger, 0.15)

            Rectangle {
                x: parent.place.x - 1
                width: 8
                height: parent.height
                color: Qt.alpha(Theme.danger, 0.55)
            }
        }
        TextEdit {
            id: source
            objectName: control.row.name
            width: parent.width
            height: Math.max(implicitHeight, 90)
            padding: 7
            color: Theme.text
            selectionColor: Theme.accent
            selectedTextColor: Theme.accentText
            font.family: "monospace"
            font.pixelSize: Metrics.smallFontSize
            renderType: Text.NativeRendering
            textFormat: TextEdit.PlainText
            wrapMode: TextEdit.Wrap
            selectByMouse: true
            activeFocusOnTab: true
            Accessible.role: Accessible.EditableText
            Accessible.name: qsTr("Source")
            onTextChanged: if (activeFocus) {
                control.typed = true;
                control.check();
                pause.restart();
            }
            onActiveFocusChanged: control.keep()
            Keys.onEscapePressed: control.row.done()
            Keys.onTabPressed: nextItemInFocusChain().forceActiveFocus(Qt.TabFocusReason)
        }
    }
    Caption {
        id: message
        objectName: control.row.name + ".fault"
        width: control.width - 2 * Metrics.margin
        text: control.fault.message ?? ""
        color: Theme.danger
        font.pixelSize: Metrics.smallFontSize
        wrapMode: Text.Wrap
        visible: text !== ""
    }
    Timer {
        id: pause
        interval: 800
        onTriggered: if (!message.visible)
            control.keep()
    }
}
