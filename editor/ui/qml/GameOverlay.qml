import QtQuick
import Topple

// A running level's counters, message and outcome.
GameControls {
    id: game

    Card {
        x: game.width - width - 10
        y: game.alone ? 10 : 52
        width: tally.width + 24
        height: tally.height + 12
        color: Qt.alpha(Theme.panel, 0.9)
        visible: game.counters.length > 0

        Grid {
            id: tally
            anchors.centerIn: parent
            columns: 2
            columnSpacing: 12
            rowSpacing: 2

            // qmllint disable unqualified
            Repeater {
                model: game.counters.length

                Caption {
                    required property int index

                    objectName: "game.counter." + index
                    text: game.counters[index] ?? ""
                    color: index % 2 ? Theme.text : Theme.dimText
                    font.pixelSize: Metrics.fontSize + 3
                    font.weight: index % 2 ? Font.DemiBold : Font.Normal
                }
            }
        }
    }
    // Wrapping a text lays it out again, so its width cannot follow from its own implicitWidth.
    Caption {
        id: unwrapped
        text: message.text
        font: message.font
        visible: false
    }
    Card {
        anchors.horizontalCenter: parent.horizontalCenter
        y: outcome.visible ? Math.round(game.height / 4) : game.alone ? 10 : 52
        width: words.width + 36
        height: words.height + (outcome.visible ? 28 : 16)
        color: Qt.alpha(Theme.panel, 0.85)
        visible: game.won || game.lost || game.message !== ""

        Column {
            id: words
            anchors.centerIn: parent
            spacing: 4

            Caption {
                id: outcome
                objectName: "game.outcome"
                anchors.horizontalCenter: parent.horizontalCenter
                text: game.won ? qsTr("You win") : qsTr("You lose")
                color: game.won ? Theme.playing : Theme.danger
                font.pixelSize: 2 * Metrics.fontSize
                font.weight: Font.DemiBold
                visible: game.won || game.lost
            }
            Caption {
                id: message
                objectName: "game.message"
                anchors.horizontalCenter: parent.horizontalCenter
                width: Math.min(Math.ceil(unwrapped.width), Math.max(game.width - 300, 160))
                text: game.message
                font.pixelSize: Metrics.fontSize + 2
                horizontalAlignment: Text.AlignHCenter
                wrapMode: Text.Wrap
                visible: text !== ""
                Accessible.role: Accessible.AlertMessage
                Accessible.name: text
            }
        }
    }
}
