import QtQuick
import QtQuick.Layouts
import Topple

// Shows a task that is taking a while, and lets you cancel it.
Card {
    id: strip

    required property Task task
    property bool cancellable: true
    readonly property real progress: task ? task.progress : -1

    objectName: "task"
    implicitWidth: 420
    implicitHeight: 44
    visible: task !== null && task.slow
    Accessible.role: Accessible.ProgressBar
    Accessible.name: label.text

    // A near miss of the button must not reach what lies beneath.
    MouseArea {
        anchors.fill: parent
    }
    RowLayout {
        anchors.fill: parent
        anchors.leftMargin: Metrics.margin
        anchors.rightMargin: strip.cancellable ? 7 : Metrics.margin
        spacing: Metrics.margin

        Caption {
            id: label
            objectName: "task.label"
            text: strip.task ? strip.task.label : ""
            Layout.fillWidth: true
        }
        Rectangle {
            id: track

            property real sweep

            implicitWidth: 110
            implicitHeight: 4
            radius: 2
            color: Theme.field

            SequentialAnimation on sweep  {
                running: strip.visible && strip.progress < 0
                loops: Animation.Infinite

                NumberAnimation {
                    to: 1
                    duration: 700
                }
                NumberAnimation {
                    to: 0
                    duration: 700
                }
            }

            Rectangle {
                x: strip.progress < 0 ? track.sweep * (track.width - width) : 0
                width: track.width * (strip.progress < 0 ? 0.3 : strip.progress)
                height: track.height
                radius: 2
                color: Theme.accent
            }
        }
        PushButton {
            objectName: "task.cancel"
            text: qsTr("Cancel")
            visible: strip.cancellable
            onClicked: strip.task.cancel()
        }
    }
}
