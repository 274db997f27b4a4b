import QtQuick
import QtQuick.Templates as T
import Topple

// One of a few choices that are all in view.
T.AbstractButton {
    id: chip

    property bool lit: false

    implicitWidth: Math.min(Math.ceil(implicitContentWidth), 160) + leftPadding + rightPadding
    implicitHeight: 24
    horizontalPadding: 10
    hoverEnabled: true
    focusPolicy: Qt.TabFocus
    opacity: enabled ? 1 : 0.4
    Accessible.role: Accessible.Button
    Accessible.name: text
    Accessible.checked: lit

    contentItem: Caption {
        text: chip.text
        color: chip.lit ? Theme.accentText : Theme.text
        font.pixelSize: Metrics.smallFontSize
        horizontalAlignment: Text.AlignHCenter
    }
    background: Rectangle {
        radius: height / 2
        color: chip.lit ? Theme.accent : chip.hovered ? Theme.hover : Theme.raised
        border.color: chip.visualFocus ? Theme.text : chip.lit ? Theme.accent : Theme.outline
    }
}
