import QtQuick
import Topple

Rectangle {
    id: strip

    required property Workspace workspace
    // The buttons close up in a low window, so that every tool stays in view.
    readonly property int buttonHeight: Math.max(20, Math.min(36, Math.floor((height - 48) / Math.max(tools.count, 1)) - 2))

    implicitWidth: 46
    color: Theme.chrome

    Column {
        x: 5
        y: 6
        spacing: 2

        Repeater {
            id: tools
            model: strip.workspace.commandsIn("tool.")

            // qmllint disable unqualified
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
                    height: strip.buttonHeight
                }
            }
        }
    }
    Rule {
        anchors.right: parent.right
        height: parent.height
    }
}
