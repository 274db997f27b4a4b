import QtQuick
import QtQuick.Templates as T
import Topple

// The XZ and Perspective views, which go under the canvas.
Splitter {
    id: views

    required property OpenLevel level

    // qmllint disable unqualified
    Item {
        T.SplitView.preferredWidth: Math.round(views.width / 2)
        T.SplitView.minimumWidth: 120

        ViewTitle {
            id: depthTitle
            objectName: "depth.title"
            width: parent.width
            text: qsTr("XZ")
            note: depthView.readout || (views.level.running ? qsTr("From above") : qsTr("From above. Drag up to move farther away"))
        }
        DepthView {
            id: depthView
            objectName: "depth.xz"
            anchors.fill: parent
            anchors.topMargin: depthTitle.height
            level: views.level
            theme: Theme
            Accessible.role: Accessible.Canvas
            Accessible.name: qsTr("Depths from above")
            Accessible.description: qsTr("Up and Down move the selection farther and nearer")

            Repeater {
                model: depthView.rules

                Caption {
                    required property var modelData

                    x: depthView.width - width - 5
                    y: modelData.y - height
                    text: modelData.text
                    color: Theme.faintText
                    font.pixelSize: Metrics.smallFontSize - 1
                    style: Text.Outline
                    styleColor: Theme.canvas
                    visible: y >= 0
                }
            }
            Repeater {
                model: depthView.lanes

                Rectangle {
                    id: lane

                    required property var modelData

                    objectName: "depth.lane." + modelData.text
                    x: modelData.box.x
                    y: modelData.box.y
                    width: modelData.box.width
                    height: modelData.box.height
                    radius: Metrics.radius
                    color: modelData.selected ? Theme.accent : Theme.raised
                    border.color: Theme.outline

                    Caption {
                        anchors.fill: parent
                        anchors.leftMargin: 3
                        anchors.rightMargin: 3
                        text: lane.modelData.text
                        color: lane.modelData.selected ? Theme.accentText : lane.modelData.fixed ? Theme.faintText : Theme.text
                        font.pixelSize: Metrics.smallFontSize
                        horizontalAlignment: Text.AlignHCenter
                    }
                }
            }
        }
        Rule {
            y: depthTitle.height - height
            width: parent.width
            color: Theme.accent
            visible: depthView.activeFocus
        }
    }
    Item {
        T.SplitView.fillWidth: true
        T.SplitView.minimumWidth: 120

        ViewTitle {
            id: perspectiveTitle
            width: parent.width
            text: qsTr("Perspective")
            note: qsTr("What the player sees. Drag to pan")
        }
        PerspectiveView {
            objectName: "depth.perspective"
            anchors.fill: parent
            anchors.topMargin: perspectiveTitle.height
            level: views.level
            theme: Theme
            Accessible.role: Accessible.Canvas
            Accessible.name: qsTr("The level in perspective")
        }
    }
}
