import QtQuick
import QtQuick.Layouts
import QtQuick.Templates as T
import Topple

// Picks the colour of an inspector row. Each drag is one step of the history.
T.Popup {
    id: picker

    required property InspectorModel inspector
    property int row: -1
    property real hue
    property real saturation
    property real brightness
    property real alpha: 1

    function take(shade: color): void {
        hue = Math.max(shade.hsvHue, 0);
        saturation = shade.hsvSaturation;
        brightness = shade.hsvValue;
        alpha = shade.a;
    }

    function openFor(index: int, anchor: Item, current: color): void {
        row = index;
        take(current);
        const corner = anchor.mapToItem(parent, anchor.width, anchor.height + 3);
        x = corner.x - width;
        y = corner.y;
        open();
    }

    function preview(): void {
        const opacity = Math.round(alpha * 255).toString(16).padStart(2, "0");
        inspector.dragTo(row, String(Qt.hsva(hue, saturation, brightness, 1)) + opacity);
    }

    implicitWidth: 224
    implicitHeight: column.implicitHeight + topPadding + bottomPadding
    margins: 6
    padding: Metrics.gap
    modal: true
    dim: false
    focus: true
    onClosed: inspector.endDrag()

    background: Card {
    }

    Column {
        id: column
        width: picker.availableWidth
        spacing: 6

        Rectangle {
            width: column.width
            height: 120
            gradient: Gradient {
                orientation: Gradient.Horizontal

                GradientStop {
                    position: 0
                    color: "white"
                }
                GradientStop {
                    position: 1
                    color: Qt.hsva(picker.hue, 1, 1, 1)
                }
            }

            Rectangle {
                anchors.fill: parent
                gradient: Gradient {
                    GradientStop {
                        position: 0
                        color: "transparent"
                    }
                    GradientStop {
                        position: 1
                        color: "black"
                    }
                }
            }
            Rectangle {
                x: picker.saturation * parent.width - radius
                y: (1 - picker.brightness) * parent.height - radius
                width: 12
                height: 12
                radius: 6
                color: "transparent"
                border.color: picker.brightness > 0.6 ? "black" : "white"
                border.width: 2
            }
            MouseArea {
                objectName: "color.shade"

                function pick(): void {
                    picker.saturation = Math.min(Math.max(mouseX / width, 0), 1);
                    picker.brightness = 1 - Math.min(Math.max(mouseY / height, 0), 1);
                    picker.preview();
                }

                anchors.fill: parent
                onPressed: pick()
                onPositionChanged: pick()
                onReleased: picker.inspector.endDrag()
            }
        }
        SlideBar {
            id: hueBar
            objectName: "color.hue"
            width: column.width
            value: picker.hue
            Accessible.name: qsTr("Hue")
            onMoved: {
                picker.hue = value;
                picker.preview();
            }
            onPressedChanged: if (!pressed)
                picker.inspector.endDrag()

            background: Row {
                y: 8

                // qmllint disable unqualified
                Repeater {
                    model: 52

                    Rectangle {
                        required property int index

                        width: hueBar.width / 52
                        height: 10
                        color: Qt.hsva(index / 52, 1, 1, 1)
                    }
                }
            }
        }
        RowLayout {
            width: column.width

            Caption {
                text: qsTr("Opacity")
                color: Theme.dimText
            }
            SlideBar {
                value: picker.alpha
                Accessible.name: qsTr("Opacity")
                Layout.fillWidth: true
                onMoved: {
                    picker.alpha = value;
                    picker.preview();
                }
                onPressedChanged: if (!pressed)
                    picker.inspector.endDrag()
            }
        }
        Row {
            spacing: 4

            // qmllint disable unqualified
            Repeater {
                model: 8

                Swatch {
                    required property int index

                    objectName: "color.swatch" + index
                    text: String(shade)
                    shade: Qt.hsva(index / 8, 0.55, 0.9, 1)
                    width: (column.width - 28) / 8
                    height: width
                    onClicked: {
                        picker.take(shade);
                        picker.preview();
                        picker.inspector.endDrag();
                    }
                }
            }
        }
    }
}
