import QtQuick
import QtQuick.Templates as T
import Topple

T.AbstractButton {
    id: button

    property color shade

    implicitWidth: Metrics.control
    implicitHeight: Metrics.control
    hoverEnabled: true
    focusPolicy: Qt.TabFocus
    Accessible.name: text

    background: Rectangle {
        radius: Metrics.radius - 1
        color: button.shade
        border.color: button.visualFocus || button.hovered ? Theme.text : Theme.outline
    }
}
