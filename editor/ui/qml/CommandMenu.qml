import QtQuick
import Topple

// A menu of `commands`, or of `rows` as Menus lays them out. Its items are made as it opens.
PopupMenu {
    id: menu

    property var commands: []
    property var rows: Menus.rows(commands)
    property var built: null

    function build(): void {
        if (built === rows)
            return;
        built = rows;
        while (count > 0)
            menuAt(0) ? removeMenu(menuAt(0)) : removeItem(itemAt(0));
        for (const row of rows) {
            if (row.command)
                addItem(commandRow.createObject(contentItem, {
                            "command": row.command
                        }));
            else
                addMenu(Qt.createComponent("CommandMenu.qml").createObject(menu, {
                            "title": row.title,
                            "rows": row.rows
                        }));
            (itemAt(count - 1) as MenuRow).startsGroup = row.startsGroup && count > 1;
        }
    }

    onAboutToShow: build()

    delegate: MenuRow {
        objectName: "menu." + text
    }

    Component {
        id: commandRow

        // qmllint disable unqualified
        MenuRow {
            id: row

            required property Command command

            objectName: "menu." + command.name
            text: command.text
            keys: command.shortcutText
            iconName: command.checked ? "check" : command.icon
            iconColor: command.checked ? Theme.accent : Theme.dimText
            enabled: command.enabled
            onTriggered: {
                // First, so that a command can move the focus.
                row.menu.dismiss();
                command.trigger();
            }
        }
    }
}
