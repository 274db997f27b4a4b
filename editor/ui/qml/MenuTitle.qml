import QtQuick
import QtQuick.Templates as T
import Topple

T.MenuBarItem {
    id: item

    // The text less the mark of its Alt key.
    readonly property string label: text.replace("&", "")

    objectName: "menu." + label
    implicitWidth: Math.ceil(implicitContentWidth) + 20
    implicitHeight: 28
    hoverEnabled: true
    Accessible.name: label

    contentItem: Caption {
        text: item.label
        horizontalAlignment: Text.AlignHCenter
    }
    background: Rectangle {
        radius: Metrics.radius
        color: Theme.hover
        visible: item.hovered || item.visualFocus || item.menu.visible
    }
}
