import QtQuick
import Topple

Rectangle {
    id: strip

    required property Workspace workspace

    implicitWidth: 46
    color: Theme.chrome

    Column {
        x: 5
        y: 6
        spacing: 2

        Repeater {
            model: strip.workspace.commandsIn("tool.")

            Column {
                id: slot

                required property Command modelData

                spacing: 6
                topPadding: modelData.startsGroup ? 4 : 0

                Rule {
                    x: 7
                    width: 22
                    color: Theme.outline
                    visible: slot.modelData.startsGroup
                }
                CommandButton {
                    command: slot.modelData
                    tipBeside: true
                    width: 36
                    height: 36
                }
            }
        }
    }
    Rule {
        anchors.right: parent.right
        height: parent.height
    }
}
