import QtQuick
import QtQuick.Layouts
import Topple

// Lists every command's shortcut, and changes them.
Sheet {
    id: sheet

    required property Workspace workspace
    // The command whose new keys are awaited.
    property Command waiting: null
    // Keys that another command has. Pressing them again takes them.
    property string contested
    property string refusal

    function listenFor(command: Command): void {
        waiting = command;
        contested = refusal = "";
        (command ? catcher : list).forceActiveFocus();
    }

    function offer(keys: string): void {
        if (!waiting || keys === "")
            return;
        const holder = keymap.holderOf(keys);
        if (keys === "Esc") {
            listenFor(null);
        } else if (keys !== "Backspace" && keymap.reserved(keys)) {
            refusal = qsTr("%1 is needed for the canvas or the menus. Press other keys.").arg(keymap.display(keys));
        } else if (holder && holder !== waiting && keys !== contested) {
            contested = keys;
            refusal = qsTr("%1 belongs to “%2”. Press it again to take it, or press other keys.").arg(keymap.display(keys)).arg(holder.text);
        } else {
            keymap.bind(waiting, keys === "Backspace" ? "" : keys);
            listenFor(null);
        }
    }

    objectName: "shortcuts"
    implicitWidth: 640
    title: qsTr("Keyboard shortcuts")
    onClosed: destroy()
    onDismissed: close()
    onOpened: search.forceActiveFocus()

    TextBox {
        id: search
        objectName: "shortcuts.search"
        implicitHeight: 30
        placeholderText: qsTr("Search the commands")
        Accessible.name: placeholderText
        Layout.fillWidth: true
        Keys.onDownPressed: list.forceActiveFocus()

        Keymap {
            id: keymap
            workspace: sheet.workspace
        }
    }
    Well {
        Layout.fillWidth: true
        Layout.preferredHeight: Math.min(400, (sheet.parent ? sheet.parent.height : 0) - 250)

        Item {
            id: catcher
            Keys.onShortcutOverride: event => event.accepted = true
            Keys.onPressed: event => {
                event.accepted = true;
                if (!event.isAutoRepeat)
                    sheet.offer(keymap.keysOf(event.key, event.modifiers));
            }
            // The focus comes back here when its window or sheet has it again, but the wait is over by then.
            onActiveFocusChanged: {
                if (!activeFocus)
                    sheet.waiting = null;
                else if (!sheet.waiting)
                    Qt.callLater(sheet.listenFor, null); // qmllint disable
            }
        }
        RowList {
            id: list
            anchors.fill: parent
            anchors.margins: 4
            model: keymap.workspace ? keymap.search(search.text) : []
            activeFocusOnTab: true
            Accessible.name: qsTr("Commands")
            Keys.onReturnPressed: sheet.listenFor(model[currentIndex] || null)

            // qmllint disable unqualified
            delegate: MenuRow {
                id: row

                required property int index
                required property Command modelData

                objectName: "shortcuts." + modelData.name
                width: list.width - 8
                rightPadding: 34
                text: modelData.text
                place: modelData.place
                keys: sheet.waiting === modelData ? qsTr("Press the keys…") : modelData.shortcutText
                keysColor: sheet.waiting === modelData || modelData.rebound ? Theme.accent : Theme.dimText
                iconName: modelData.icon
                highlighted: hovered || sheet.waiting === modelData || (list.activeFocus && list.currentIndex === index)
                focusPolicy: Qt.NoFocus
                onClicked: {
                    list.currentIndex = index;
                    sheet.listenFor(modelData);
                }

                IconButton {
                    objectName: row.objectName + ".reset"
                    x: row.width - width - 3
                    y: 1
                    text: qsTr("Reset the shortcut of %1").arg(row.text)
                    iconName: "undo"
                    iconSize: 16
                    visible: row.modelData.rebound
                    onClicked: keymap.reset(row.modelData)
                }
            }
        }
    }
    Caption {
        objectName: "shortcuts.note"
        text: !sheet.waiting ? qsTr("Click a command, or press Enter on it, to change its shortcut.") : sheet.refusal || qsTr("Press the new keys. Backspace leaves it with none, and Esc cancels.")
        color: sheet.waiting && sheet.refusal ? Theme.danger : Theme.dimText
        Layout.fillWidth: true
    }
    Row {
        spacing: Metrics.gap
        Layout.alignment: Qt.AlignRight

        PushButton {
            objectName: "shortcuts.resetAll"
            text: qsTr("Reset All")
            onClicked: keymap.resetAll()
        }
        PushButton {
            objectName: "shortcuts.close"
            text: qsTr("Close")
            highlighted: true
            onClicked: sheet.close()
        }
    }
}
