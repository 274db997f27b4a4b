import QtQuick
import QtQuick.Templates as T
import Topple

T.Button {
    id: button

    implicitWidth: Math.max(84, implicitContentWidth + 2 * Metrics.margin)
    implicitHeight: 30
    hoverEnabled: true
    opacity: enabled ? 1 : 0.4
    Accessible.name: text
    Keys.onReturnPressed: clicked()
    Keys.onEnterPressed: clicked()

    contentItem: Caption {
        text: button.text
        color: button.highlighted ? Theme.accentText : Theme.text
        font.weight: Font.Medium
        horizontalAlignment: Text.AlignHCenter
    }
    background: Rectangle {
        readonly property color base: button.highlighted ? Theme.accent : Theme.hover

        radius: Metrics.radius
        color: button.hovered ? Qt.lighter(base, Theme.light ? 0.92 : 1.15) : base
        border.color: Theme.text
        border.width: button.visualFocus ? 2 : 0
    }
}
