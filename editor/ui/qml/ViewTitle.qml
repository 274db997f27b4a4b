import QtQuick
import Topple

// The name of a view, with a word on how to use it.
Rectangle {
    id: strip

    property alias text: title.text
    property alias note: note.text

    height: 24
    color: Theme.panel

    Caption {
        id: title
        x: Metrics.gap
        height: strip.height
        font.pixelSize: Metrics.smallFontSize
        font.weight: Font.DemiBold
    }
    Caption {
        id: note
        objectName: strip.objectName + ".note"
        anchors.fill: parent
        anchors.leftMargin: title.width + 2 * Metrics.gap
        anchors.rightMargin: Metrics.gap
        color: Theme.faintText
        font.pixelSize: Metrics.smallFontSize
    }
}
