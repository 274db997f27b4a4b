import QtQuick
import QtQuick.Templates as T
import Topple

T.Menu {
    id: menu

    implicitWidth: 290
    implicitHeight: implicitContentHeight + topPadding + bottomPadding
    margins: 4
    padding: 5

    contentItem: ListView {
        implicitHeight: contentHeight
        model: menu.contentModel
        currentIndex: menu.currentIndex
        interactive: contentHeight > height
        boundsBehavior: Flickable.StopAtBounds
        clip: true
        T.ScrollBar.vertical: Scroller {
        }
    }
    background: Card {
    }
}
