import QtQuick
import QtQuick.Layouts
import QtQuick.Templates as T
import Topple

// The run so far, to scrub through, with its speed and camera.
Rectangle {
    id: strip

    required property Workspace workspace

    implicitHeight: Metrics.bar
    color: Theme.panel

    // A near miss must not reach the level.
    MouseArea {
        anchors.fill: parent
        acceptedButtons: Qt.AllButtons
        hoverEnabled: true
    }
    Rule {
        width: parent.width
    }
    RowLayout {
        anchors.fill: parent
        anchors.leftMargin: Metrics.gap
        anchors.rightMargin: Metrics.gap
        spacing: 2

        CommandButton {
            command: strip.workspace.command("play.previousEvent")
            iconSize: 16
        }
        CommandButton {
            command: strip.workspace.command("play.nextEvent")
            iconSize: 16
        }
        T.Control {
            id: scrubber

            // While paused, its keys are not the level's.
            readonly property bool keepsKeys: true
            readonly property var keySteps: ({
                    [Qt.Key_Left]: -1,
                    [Qt.Key_Right]: 1,
                    [Qt.Key_PageUp]: -60,
                    [Qt.Key_PageDown]: 60,
                    [Qt.Key_Home]: -Infinity,
                    [Qt.Key_End]: Infinity
                })

            objectName: "timeline"
            focusPolicy: Qt.TabFocus
            Layout.fillWidth: true
            Layout.fillHeight: true
            Layout.leftMargin: Metrics.gap
            Layout.rightMargin: Metrics.gap
            Accessible.role: Accessible.Slider
            Accessible.name: qsTr("Timeline")
            Accessible.description: strip.workspace.level.clock
            Keys.onShortcutOverride: event => event.accepted = event.key in keySteps
            Keys.onPressed: event => {
                event.accepted = event.key in keySteps;
                if (event.accepted)
                    track.seekBy(keySteps[event.key]);
            }

            Repeater {
                model: track.ticks

                Caption {
                    required property var modelData

                    x: modelData.x
                    y: 4
                    leftPadding: 4
                    text: modelData.text
                    color: Theme.faintText
                    font.pixelSize: Metrics.smallFontSize - 2

                    Rule {
                        y: 3
                        height: 12
                        color: Theme.outline
                    }
                }
            }
            Rectangle {
                y: 19
                width: parent.width
                height: 15
                radius: 2
                color: Theme.field
                border.color: Theme.accent
                border.width: scrubber.visualFocus ? 1 : 0

                Rectangle {
                    width: track.endX
                    height: parent.height
                    color: Qt.alpha(Theme.playing, 0.14)
                }
                Rectangle {
                    width: track.nowX
                    height: parent.height
                    color: Qt.alpha(Theme.playing, 0.26)
                }
                TimelineTrack {
                    id: track
                    anchors.fill: parent
                    level: strip.workspace.level
                    color: Theme.joint
                }
            }
            Rectangle {
                x: Math.round(track.nowX) - 1
                y: 12
                width: 2
                height: 24
                color: Theme.playing

                Rectangle {
                    x: -4
                    y: -4
                    width: 10
                    height: 10
                    radius: 5
                    color: parent.color
                }
            }
            MouseArea {
                id: pointer
                anchors.fill: parent
                hoverEnabled: true
                preventStealing: true
                onPressed: mouse => track.seekAt(mouse.x, true)
                onPositionChanged: mouse => {
                    if (pressed)
                        track.seekAt(mouse.x, false);
                }
                onWheel: wheel => track.seekBy(-Math.sign(wheel.angleDelta.y) * Math.ceil(Metrics.pace(wheel.modifiers)))

                Tip {
                    Component.onCompleted: contentItem.objectName = "timelineTip"
                    x: Math.round(pointer.mouseX - width / 2)
                    y: -height - 4
                    delay: 0
                    visible: pointer.containsMouse && !pointer.pressed
                    text: visible ? track.describe(pointer.mouseX) : ""
                }
            }
        }
        ChoiceBox {
            objectName: "speed"
            text: track.speedText
            Layout.preferredWidth: 72
            Layout.rightMargin: 4
            Accessible.name: qsTr("Speed")
            onClicked: speeds.popup(0, height)

            CommandMenu {
                id: speeds
                implicitWidth: 130
                rows: Array.from(strip.workspace.commandsIn("play.speed")).map(command => ({
                                "command": command,
                                "startsGroup": false
                            }))
            }
        }
        CommandButton {
            command: strip.workspace.command("play.follow")
            iconSize: 16
        }
    }
}
