import QtQuick
import QtQuick.Templates as T
import Topple

// A few choices side by side, of which one is lit.
Well {
    id: segments

    property var labels: []
    property int current: 0

    signal chosen(int index)

    implicitWidth: row.width + 4
    implicitHeight: 26

    Row {
        id: row
        x: 2
        y: 2

        Repeater {
            model: segments.labels.length

            // qmllint disable unqualified
            T.AbstractButton {
                id: segment

                required property int index
                readonly property bool lit: index === segments.current

                objectName: segments.objectName + "." + index
                text: segments.labels[index] || ""
                width: implicitContentWidth + 18
                height: segments.height - 4
                hoverEnabled: true
                focusPolicy: Qt.TabFocus
                Accessible.role: Accessible.RadioButton
                Accessible.name: text
                Accessible.checked: lit
                onClicked: segments.chosen(index)

                contentItem: Caption {
                    text: segment.text
                    color: segment.lit ? Theme.accent : segment.hovered ? Theme.text : Theme.dimText
                    horizontalAlignment: Text.AlignHCenter
                }
                background: Rectangle {
                    radius: segments.radius - 1
                    color: Qt.alpha(Theme.accent, segment.lit ? 0.18 : 0)
                    border.color: Theme.accent
                    border.width: segment.visualFocus ? 1 : 0
                }
            }
        }
    }
}
