import QtQuick
import Topple

// The ground of a control that takes a value.
Rectangle {
    property bool focused: false
    property bool hovered: false
    property bool refused: false

    radius: Metrics.radius - 1
    color: Theme.field
    border.color: refused ? Theme.danger : focused ? Theme.accent : hovered ? Theme.outline : Theme.field
}
