import QtQuick
import QtQuick.Layouts
import QtQuick.Templates as T
import Topple

Rectangle {
    id: bar

    required property Workspace workspace

    implicitHeight: Metrics.bar
    color: Theme.chrome

    Icon {
        x: 12
        anchors.verticalCenter: parent.verticalCenter
        name: "topple"
        size: 22
    }
    T.MenuBar {
        id: menus
        x: 46
        anchors.verticalCenter: parent.verticalCenter
        implicitWidth: contentWidth
        implicitHeight: 28

        contentItem: Row {
            Repeater {
                model: menus.contentModel
            }
        }
        delegate: MenuTitle {
        }

        CommandMenu {
            title: qsTr("&File")
            commands: bar.workspace.commandsIn("file.")
        }
        CommandMenu {
            title: qsTr("&Edit")
            commands: bar.workspace.commandsIn("edit.")
        }
        CommandMenu {
            title: qsTr("&View")
            commands: bar.workspace.commandsIn("view.").concat(bar.workspace.commandsIn("panel."))
        }
        CommandMenu {
            title: qsTr("&Tools")
            commands: bar.workspace.commandsIn("tool.")
        }
        CommandMenu {
            title: qsTr("&Add")
            commands: bar.workspace.commandsIn("add.")
        }
        CommandMenu {
            title: qsTr("&Play")
            commands: bar.workspace.commandsIn("play.")
        }
    }
    Rectangle {
        id: transport
        x: Math.round((bar.width - width) / 2)
        anchors.verticalCenter: parent.verticalCenter
        width: buttons.width + 4
        height: 32
        radius: Metrics.radius + 2
        color: Theme.raised

        Row {
            id: buttons
            anchors.centerIn: parent

            CommandButton {
                command: bar.workspace.command("play.toggle")
                width: 44
                height: 28
                iconColor: Theme.playing
                litColor: Theme.playing
                lit: bar.workspace.level.running
            }
            CommandButton {
                command: bar.workspace.command("play.step")
                width: 34
                height: 28
            }
            CommandButton {
                command: bar.workspace.command("play.stop")
                width: 34
                height: 28
            }
        }
    }
    Caption {
        objectName: "clock"
        anchors.left: transport.right
        anchors.leftMargin: Metrics.margin
        anchors.verticalCenter: parent.verticalCenter
        text: bar.workspace.level.clock
        color: Theme.playing
        visible: bar.workspace.level.running
    }
    RowLayout {
        anchors.right: parent.right
        anchors.rightMargin: Metrics.gap
        anchors.verticalCenter: parent.verticalCenter
        spacing: 2

        CommandButton {
            command: bar.workspace.command("edit.undo")
        }
        CommandButton {
            command: bar.workspace.command("edit.redo")
        }
        Rule {
            color: Theme.outline
            Layout.preferredHeight: 18
            Layout.margins: 6
        }
        CommandButton {
            command: bar.workspace.command("file.open")
        }
        CommandButton {
            command: bar.workspace.command("file.save")
        }
        CommandButton {
            command: bar.workspace.command("file.export")
        }
    }
    Rule {
        anchors.bottom: parent.bottom
        width: parent.width
    }
}
