// qmllint disable unqualified
import QtQuick
import Topple

PopupMenu {
    id: menu

    required property Workspace workspace
    property var layers: []
    property bool renamable: false

    signal renameChosen
    signal layerChosen(int index)

    MenuRow {
        objectName: "outliner.menu.rename"
        text: qsTr("Rename")
        keys: "F2"
        enabled: menu.renamable
        onTriggered: {
            menu.dismiss();
            menu.renameChosen();
        }
    }
    Repeater {
        model: ["edit.duplicate", "edit.delete", "view.fit", "edit.selectUsers"]

        MenuRow {
            required property string modelData
            readonly property Command command: menu.workspace.command(modelData)

            objectName: "outliner.menu." + modelData
            text: command.text
            keys: command.shortcutText
            iconName: command.icon
            enabled: command.enabled
            onTriggered: {
                menu.dismiss();
                command.trigger();
            }
        }
    }
    // A second Repeater would put its rows among the first one's.
    Instantiator {
        model: menu.layers
        onObjectAdded: (index, row) => menu.addItem(row)
        onObjectRemoved: (index, row) => menu.takeItem(menu.count - 1)

        MenuRow {
            required property int index
            required property string modelData

            objectName: "outliner.menu.layer." + modelData
            text: qsTr("Move to %1").arg(modelData)
            iconName: "layer"
            startsGroup: index === 0
            onTriggered: {
                menu.dismiss();
                menu.layerChosen(index);
            }
        }
    }
}
