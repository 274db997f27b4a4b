import QtQuick
import Topple

IconButton {
    required property Command command

    objectName: command.name
    text: command.text
    tip: command.tooltip
    iconName: command.icon
    enabled: command.enabled
    lit: command.checked
    onClicked: command.trigger()
}
