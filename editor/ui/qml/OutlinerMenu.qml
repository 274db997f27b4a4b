// qmllint disable unqualified
import QtQuick
import Topple

PopupMenu {
    id: popup

    required property Workspace workspace
    property var layers: []
    property bool renamable: false

    signal renameChosen
    signal layerChosen(int index)

    MenuRow {
        objectName: "outliner.menu.rename"
        text: qsTr("Rename")
        keys: "F2"
        enabled: popup.renamable
        onTriggered: {
            popup.dismiss();
            popup.renameChosen();
        }
    }
    Repeater {
        model: ["edit.duplicate", "edit.delete", "view.fit", "edit.selectUsers"]

        MenuRow {
            required property string modelData
            readonly property Command command: popup.workspace.command(modelData)

            objectName: "outliner.menu." + modelData
            text: command.text
            keys: command.shortcutText
            iconName: command.icon
            enabled: command.enabled
            onTriggered: {
                popup.dismiss();
                command.trigger();
            }
        }
    }
    // A second Repeater would put its rows among the first one's.
    Instantiator {
        model: popup.layers
        onObjectAdded: (index, row) => popup.addItem(row)
        onObjectRemoved: (index, row) => popup.takeItem(popup.count - 1)

        MenuRow {
            required property int index
            required property string modelData

            objectName: "outliner.menu.layer." + modelData
            text: qsTr("Move to %1").arg(modelData)
            iconName: "layer"
            startsGroup: index === 0
            onTriggered: {
                popup.dismiss();
                popup.layerChosen(index);
            }
        }
    }
}
