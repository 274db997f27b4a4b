import QtQuick
import QtQuick.Layouts
import Topple

// What the run's scripts have written. It follows the newest line unless it has been scrolled back.
Item {
    id: pane

    required property LevelScripts scripts

    EmptyNote {
        anchors.topMargin: Metrics.margin
        text: qsTr("Errors and console.log show here while the level plays.")
        visible: list.count === 0
    }
    Timer {
        id: afterLayout
        interval: 0
        onTriggered: if (list.following)
            list.positionViewAtEnd()
    }
    RowList {
        id: list

        property bool following: true

        objectName: "console"
        anchors.fill: parent
        model: pane.scripts.log
        currentIndex: -1
        activeFocusOnTab: true
        Accessible.name: qsTr("Console")
        onMovementEnded: following = atYEnd
        onCountChanged: {
            following = following || count === 0;
            afterLayout.restart();
        }
        Keys.onReturnPressed: pane.scripts.goTo(currentIndex)

        // qmllint disable unqualified
        delegate: MouseArea {
            id: row

            required property int index
            required property int tone
            required property string message
            required property string place
            required property int step

            objectName: "console." + index
            width: list.width
            height: lines.implicitHeight + 8
            hoverEnabled: true
            cursorShape: place ? Qt.PointingHandCursor : Qt.ArrowCursor
            Accessible.role: Accessible.ListItem
            Accessible.name: message
            Accessible.description: place
            onClicked: pane.scripts.goTo(index)

            Rectangle {
                anchors.fill: parent
                color: Theme.raised
                visible: row.containsMouse || (list.activeFocus && list.currentIndex === row.index)
            }
            // In a narrow console, the place and the step go under the message.
            GridLayout {
                id: lines
                x: Metrics.margin
                y: 4
                width: row.width - Metrics.margin - 14
                columns: row.width < 420 ? 2 : 3
                columnSpacing: Metrics.gap
                rowSpacing: 0

                Caption {
                    objectName: row.objectName + ".message"
                    text: row.message
                    color: row.tone === 0 ? Theme.text : row.tone === 1 ? Theme.joint : Theme.danger
                    font.pixelSize: Metrics.smallFontSize
                    wrapMode: Text.Wrap
                    Layout.fillWidth: true
                    Layout.columnSpan: lines.columns === 2 ? 2 : 1
                }
                Caption {
                    objectName: row.objectName + ".place"
                    text: row.place
                    color: Theme.dimText
                    font.pixelSize: Metrics.smallFontSize - 1
                    font.underline: row.containsMouse
                    Layout.alignment: Qt.AlignTop
                }
                Caption {
                    text: qsTr("step %1").arg(row.step)
                    color: Theme.faintText
                    font.pixelSize: Metrics.smallFontSize - 1
                    Layout.alignment: Qt.AlignTop
                }
            }
        }
    }
}
