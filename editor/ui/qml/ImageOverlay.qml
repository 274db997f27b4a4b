import QtQuick
import QtQuick.Layouts
import Topple

// Lies over the canvas: it takes dropped files, and holds the controls for the image in hand.
DropArea {
    id: overlay

    required property Workspace workspace
    required property LevelImages images
    property string hint

    signal done

    function follow(event: DragEvent): void {
        hint = images.dropHint(event.urls, Qt.point(event.x, event.y));
        event.accepted = hint !== "";
    }

    onEntered: event => follow(event)
    onPositionChanged: event => follow(event)
    onDropped: event => {
        event.accept(Qt.CopyAction);
        images.drop(event.urls, Qt.point(event.x, event.y));
        done();
    }

    Card {
        x: Math.min(overlay.drag.x + 16, overlay.width - width)
        y: Math.max(overlay.drag.y - height - 12, 0)
        width: dropHint.implicitWidth + 2 * Metrics.margin
        height: 30
        border.color: Theme.accent
        visible: overlay.containsDrag

        Caption {
            id: dropHint
            objectName: "dropHint"
            anchors.centerIn: parent
            text: overlay.hint
        }
    }
    TracePanel {
        x: 10
        y: 10
        tracer: overlay.images.tracer
        onDone: overlay.done()
    }
    Column {
        anchors.horizontalCenter: parent.horizontalCenter
        anchors.bottom: parent.bottom
        anchors.bottomMargin: 10
        spacing: Metrics.gap

        TaskStrip {
            anchors.horizontalCenter: parent.horizontalCenter
            task: overlay.images.loading
        }
        TaskStrip {
            anchors.horizontalCenter: parent.horizontalCenter
            task: overlay.images.adding
        }
        TaskStrip {
            anchors.horizontalCenter: parent.horizontalCenter
            task: overlay.images.tracer.task
        }
        Card {
            anchors.horizontalCenter: parent.horizontalCenter
            width: bar.implicitWidth + Metrics.margin + 4
            height: 38
            color: Theme.panel
            visible: overlay.images.summary !== "" && !overlay.images.tracer.active

            // A near miss of a button must not draw on the level.
            MouseArea {
                anchors.fill: parent
            }
            RowLayout {
                id: bar
                x: Metrics.margin
                anchors.verticalCenter: parent.verticalCenter
                spacing: 2

                Caption {
                    objectName: "image.summary"
                    text: overlay.images.summary
                    color: overlay.images.broken ? Theme.danger : Theme.dimText
                    Layout.maximumWidth: overlay.width - 260
                    Layout.rightMargin: Metrics.gap
                }
                CommandButton {
                    command: overlay.workspace.command("edit.attachImage")
                    iconSize: 16
                    visible: enabled
                }
                CommandButton {
                    command: overlay.workspace.command("edit.detachImage")
                    iconSize: 16
                    visible: enabled
                }
                PushButton {
                    objectName: "image.relink"
                    text: qsTr("Relink…")
                    highlighted: overlay.images.broken
                    focusPolicy: Qt.TabFocus
                    onClicked: overlay.workspace.command("edit.relinkImage").trigger()
                }
                PushButton {
                    objectName: "image.trace"
                    text: qsTr("Trace")
                    visible: !overlay.images.broken
                    focusPolicy: Qt.TabFocus
                    Layout.leftMargin: 2
                    onClicked: overlay.workspace.command("edit.traceImage").trigger()
                }
            }
        }
    }
}
