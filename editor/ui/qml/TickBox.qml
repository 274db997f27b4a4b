import QtQuick
import QtQuick.Templates as T
import Topple

T.AbstractButton {
    id: box

    property bool ticked: false
    property bool mixed: false

    implicitWidth: Metrics.control
    implicitHeight: Metrics.control
    hoverEnabled: true
    focusPolicy: Qt.TabFocus
    Accessible.role: Accessible.CheckBox
    Accessible.checked: ticked

    Rectangle {
        anchors.verticalCenter: parent.verticalCenter
        width: 18
        height: 18
        radius: Metrics.radius - 1
        color: box.ticked || box.mixed ? Theme.accent : Theme.field
        border.color: box.visualFocus ? Theme.text : box.hovered || box.ticked ? Theme.accent : Theme.outline

        Icon {
            anchors.centerIn: parent
            size: 14
            name: box.mixed ? "minus" : box.ticked ? "check" : ""
            color: Theme.accentText
        }
    }
}
