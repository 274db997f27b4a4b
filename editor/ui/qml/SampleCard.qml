import QtQuick
import QtQuick.Templates as T
import Topple

T.AbstractButton {
    id: card

    required property string path

    objectName: "sample." + text
    hoverEnabled: true
    focusPolicy: Qt.TabFocus
    Accessible.role: Accessible.Button
    Accessible.name: text
    Keys.onReturnPressed: clicked()

    background: Card {
        border.color: card.hovered || card.visualFocus ? Theme.accent : Theme.outline
        border.width: card.visualFocus ? 2 : 1
    }

    Rectangle {
        anchors.fill: parent
        anchors.margins: 6
        anchors.bottomMargin: 38
        color: Theme.canvas

        Image {
            objectName: card.objectName + ".picture"
            anchors.fill: parent
            asynchronous: true
            fillMode: Image.PreserveAspectFit
            source: "image://level/" + (Theme.light ? "light/" : "dark/") + encodeURIComponent(card.path)
            sourceSize.width: 400
            sourceSize.height: 240
        }
    }
    Caption {
        x: Metrics.margin
        y: card.height - 38
        width: card.width - 2 * x
        height: 37
        text: card.text
        font.weight: Font.Medium
    }
}
