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
        Component.onCompleted: {
            for (const described of Menus.bar(bar.workspace))
                addMenu(barMenu.createObject(menus, described));
        }
    }
    Component {
        id: barMenu

        CommandMenu {
        }
    }
    Rectangle {
        id: transport
        x: Math.max(menus.x + menus.width + Metrics.margin, Math.round((bar.width - width) / 2))
        visible: !bar.workspace.welcoming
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
                command: bar.workspace.command("play.back")
                width: 34
                height: 28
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
        visible: bar.workspace.level.running && transport.visible
    }
    RowLayout {
        anchors.right: parent.right
        anchors.rightMargin: Metrics.gap
        anchors.verticalCenter: parent.verticalCenter
        spacing: 2

        CommandButton {
            command: bar.workspace.command("help.commands")
        }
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
