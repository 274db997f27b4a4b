import QtQuick
import QtQuick.Templates as T
import Topple

T.AbstractButton {
    id: button

    property string iconName
    property string tip: text
    property bool tipBeside: false
    property bool lit: false
    property color litColor: Theme.accent
    property color iconColor: hovered ? Theme.text : Theme.dimText
    property int iconSize: 20
    // Once it has been pressed, its tip would only cover what it opened.
    property bool used: false

    implicitWidth: iconSize + 10
    implicitHeight: iconSize + 10
    hoverEnabled: true
    focusPolicy: Qt.TabFocus
    Accessible.role: Accessible.Button
    Accessible.name: text
    onPressed: used = true
    onHoveredChanged: used = used && hovered

    background: Rectangle {
        radius: Metrics.radius
        color: button.lit ? Qt.alpha(button.litColor, 0.18) : Theme.hover
        visible: button.lit || button.visualFocus || (button.hovered && button.enabled)
        border.color: Theme.accent
        border.width: button.visualFocus ? 1 : 0
    }

    Icon {
        anchors.centerIn: parent
        name: button.iconName
        size: button.iconSize
        color: button.lit ? button.litColor : button.iconColor
        opacity: button.enabled ? 1 : 0.35
    }
    Tip {
        text: button.tip
        beside: button.tipBeside
        visible: button.hovered && !button.used
    }
}
