// qmllint disable unqualified
import QtQuick
import QtQuick.Layouts
import QtQuick.Templates as T
import Topple

// Opens the list of overlays, which is their colour key too.
IconButton {
    id: button

    required property Workspace workspace
    readonly property var commands: workspace.commandsIn("view.overlay.")
    // In the order of the commands.
    readonly property var meanings: [qsTr("where shapes touch"), qsTr("which way they push"), qsTr("what each contact gave"), qsTr("a fifth of a second's travel"), qsTr("all that acts on a body"), qsTr("what a body turns about"), qsTr("the bounds of each shape"), qsTr("what sleeps together"), qsTr("bodies at rest"), qsTr("red as it nears breaking"), qsTr("what lies in a fluid"), qsTr("behind the selection")]

    objectName: "overlays"
    text: qsTr("Overlays")
    iconName: "overlays"
    iconSize: 16
    lit: popover.visible || commands.some(command => command.checked)
    onClicked: popover.visible ? popover.close() : popover.open()

    T.Popup {
        id: popover
        x: button.width - width + 3
        y: button.height + 8
        implicitWidth: 340
        implicitHeight: rows.implicitHeight + 2 * padding
        margins: 6
        padding: 8
        focus: true
        closePolicy: T.Popup.CloseOnEscape | T.Popup.CloseOnPressOutsideParent

        background: Card {
        }

        Column {
            id: rows
            width: popover.availableWidth

            Repeater {
                model: popover.visible ? button.commands : []

                TickBox {
                    id: row

                    required property int index
                    required property Command modelData
                    readonly property bool graded: modelData.name === "view.overlay.jointLoad"

                    objectName: "overlays." + modelData.name.split(".").pop()
                    width: rows.width
                    height: 24
                    text: modelData.text
                    ticked: modelData.checked
                    Accessible.name: text
                    Accessible.description: button.meanings[index]
                    // A command hands the keyboard to the canvas, where Esc would stop the level.
                    onClicked: {
                        const reason = visualFocus ? Qt.TabFocusReason : Qt.MouseFocusReason;
                        modelData.trigger();
                        forceActiveFocus(reason);
                    }

                    RowLayout {
                        anchors.fill: parent
                        anchors.leftMargin: 26
                        spacing: Metrics.gap

                        Rectangle {
                            id: key

                            readonly property color shade: Theme.overlay(row.index)

                            implicitWidth: 18
                            implicitHeight: 6
                            radius: 3
                            gradient: Gradient {
                                orientation: Gradient.Horizontal

                                GradientStop {
                                    position: 0
                                    color: row.graded ? Theme.playing : key.shade
                                }
                                GradientStop {
                                    position: 0.5
                                    color: key.shade
                                }
                                GradientStop {
                                    position: 1
                                    color: row.graded ? Theme.danger : key.shade
                                }
                            }
                        }
                        Caption {
                            text: row.text
                            Layout.preferredWidth: 106
                        }
                        Cell {
                            text: button.meanings[row.index]
                            color: Theme.faintText
                        }
                    }
                }
            }
            Cell {
                height: 24
                text: qsTr("They show while the level plays or is paused.")
                visible: !button.workspace.level.running
            }
        }
    }
}
