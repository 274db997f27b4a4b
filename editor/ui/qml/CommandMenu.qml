import QtQuick
import Topple

PopupMenu {
    id: menu

    required property var commands

    // qmllint disable unqualified
    Repeater {
        model: menu.commands

        MenuRow {
            required property Command modelData

            objectName: "menu." + modelData.name
            text: modelData.text
            keys: modelData.shortcutText
            iconName: modelData.checked ? "check" : modelData.icon
            iconColor: modelData.checked ? Theme.accent : Theme.dimText
            startsGroup: modelData.startsGroup
            enabled: modelData.enabled
            onTriggered: {
                // First, so that a command can move the focus.
                menu.dismiss();
                modelData.trigger();
            }
        }
    }
}
