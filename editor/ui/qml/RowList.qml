import QtQuick
import QtQuick.Templates as T
import Topple

ListView {
    clip: true
    boundsBehavior: Flickable.StopAtBounds
    highlightMoveDuration: 0
    Accessible.role: Accessible.List
    T.ScrollBar.vertical: Scroller {
    }
}
