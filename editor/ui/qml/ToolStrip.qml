// qmllint disable unqualified
import QtQuick
import Topple

Rectangle {
    id: strip

    required property Workspace workspace
    readonly property int buttonSize: 32
    // A window too low for two columns gets a third.
    readonly property int columns: height < 600 ? 3 : 2

    // Splits the commands into lists, each of which starts on a row of its own.
    function grouped(commands: var): var {
        const groups = [];
        for (const command of commands) {
            if (command.startsGroup || groups.length === 0)
                groups.push([]);
            groups[groups.length - 1].push(command);
        }
        return groups;
    }

    implicitWidth: columns * (buttonSize + 2) + 9
    color: Theme.chrome

    Column {
        x: 5
        y: 6
        spacing: 5

        Repeater {
            model: strip.grouped(strip.workspace.commandsIn("tool."))

            Column {
                id: group

                required property int index
                required property var modelData

                spacing: 5

                Rule {
                    x: 5
                    width: buttons.columns * (strip.buttonSize + 2) - 12
                    color: Theme.outline
                    visible: group.index > 0
                }
                Grid {
                    id: buttons

                    columns: strip.columns
                    spacing: 2

                    Repeater {
                        model: group.modelData

                        CommandButton {
                            required property Command modelData

                            command: modelData
                            tipBeside: true
                            width: strip.buttonSize
                            height: strip.buttonSize
                        }
                    }
                }
            }
        }
    }
    Rule {
        anchors.right: parent.right
        height: parent.height
    }
}
