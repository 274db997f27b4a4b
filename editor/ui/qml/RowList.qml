import QtQuick
import QtQuick.Templates as T
import Topple

ListView {
    id: view

    clip: true
    cacheBuffer: 0
    boundsBehavior: Flickable.StopAtBounds
    highlightMoveDuration: 0
    Accessible.role: Accessible.List
    T.ScrollBar.vertical: Scroller {
    }

    // The ring of a list that has the keyboard.
    Rectangle {
        parent: view
        anchors.fill: parent
        anchors.margins: 1
        radius: Metrics.radius
        color: "transparent"
        border.color: Qt.alpha(Theme.accent, 0.6)
        visible: view.activeFocus && view.activeFocusOnTab
    }
}
