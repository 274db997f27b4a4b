import QtQuick
import QtQuick.Templates as T
import Topple

T.ScrollBar {
    id: bar

    implicitWidth: 9
    implicitHeight: 9
    padding: 2
    minimumSize: 0.06
    hoverEnabled: true
    visible: size < 1
    Accessible.name: qsTr("Scroll bar")

    contentItem: Rectangle {
        radius: 3
        color: bar.hovered || bar.pressed ? Theme.faintText : Theme.outline
    }
}
