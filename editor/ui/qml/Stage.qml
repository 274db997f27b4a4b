import QtQuick
import Topple

// The canvas, and what floats over it.
Item {
    id: stage

    required property Workspace workspace
    readonly property Item canvas: levelCanvas

    function takeFocus(): void {
        levelCanvas.forceActiveFocus();
    }

    function offerMenu(point: point): void {
        if (Menus.pointAt(workspace, point))
            contextMenu.openAt(point.x, point.y);
    }

    Keys.onMenuPressed: contextMenu.openAt(width / 2, height / 3)

    MouseArea {
        anchors.fill: parent
        acceptedButtons: Qt.RightButton
        onPressed: mouse => stage.offerMenu(Qt.point(mouse.x, mouse.y))
    }
    ContextMenu {
        id: contextMenu
        workspace: stage.workspace
        names: ["edit.cut", "edit.copy", "edit.paste", "edit.duplicate", "edit.rename", "edit.delete", "-", "edit.group", "edit.ungroup", "arrange.", "-", "edit.traceImage", "edit.attachImage", "edit.detachImage", "edit.relinkImage", "-", "edit.union", "edit.subtract", "edit.intersect", "-", "edit.selectAll", "add.", "-", "view.fit", "play.toggle", "play.stop", "play.keep", "play.settle"]
    }
    LevelCanvas {
        id: levelCanvas
        objectName: "canvas"
        anchors.fill: parent
        level: stage.workspace.level
        theme: Theme
        focus: true
        Accessible.role: Accessible.Canvas
        Accessible.name: qsTr("Level")
    }
    Column {
        anchors.centerIn: parent
        spacing: Metrics.gap
        visible: stage.workspace.level.blank

        Caption {
            anchors.horizontalCenter: parent.horizontalCenter
            text: qsTr("Draw something, and watch it fall")
            color: Theme.dimText
            font.pixelSize: Metrics.fontSize + 5
            font.weight: Font.Medium
        }
        Caption {
            anchors.horizontalCenter: parent.horizontalCenter
            text: qsTr("Choose a shape on the left and draw it here. %1 plays the level.").arg(stage.workspace.command("play.toggle").shortcutText)
            color: Theme.faintText
        }
    }
    ImageOverlay {
        anchors.fill: parent
        workspace: stage.workspace
        images: stage.workspace.level.images
        onDone: stage.takeFocus()
    }
    GameOverlay {
        anchors.fill: levelCanvas
        anchors.bottomMargin: timeline.visible ? timeline.height : 0
        level: stage.workspace.level
    }
    ToolFields {
        x: 10
        y: 10
        level: stage.workspace.level
        onDone: stage.takeFocus()
    }
    Card {
        anchors.top: parent.top
        anchors.right: parent.right
        anchors.margins: 10
        width: toggles.width + 6
        height: toggles.height + 6
        color: Theme.panel

        // A near miss of a button must not draw on the level.
        MouseArea {
            anchors.fill: parent
        }
        Row {
            id: toggles
            anchors.centerIn: parent
            spacing: 2

            CommandButton {
                command: stage.workspace.command("view.grid")
                iconSize: 16
            }
            CommandButton {
                command: stage.workspace.command("view.snap")
                iconSize: 16
            }
            CommandButton {
                command: stage.workspace.command("view.pieces")
                iconSize: 16
            }
            CommandButton {
                command: stage.workspace.command("view.images")
                iconSize: 16
            }
            OverlayButton {
                workspace: stage.workspace
            }
            CommandButton {
                command: stage.workspace.command("view.ghosts")
                iconSize: 16
            }
            CommandButton {
                command: stage.workspace.command("view.three")
                iconSize: 16
            }
            CommandButton {
                command: stage.workspace.command("view.fit")
                iconSize: 16
            }
        }
    }
    // Over the canvas's edge, so that the view does not jump when a run starts.
    TimelineStrip {
        id: timeline
        anchors.bottom: parent.bottom
        width: parent.width
        workspace: stage.workspace
        visible: stage.workspace.level.running
    }
    Rule {
        width: parent.width
        height: 2
        color: Theme.playing
        visible: stage.workspace.level.running
    }
}
