import QtQuick
import QtQuick.Layouts
import Topple

Rectangle {
    id: panel

    required property OpenLevel level

    color: Theme.panel

    PanelTitle {
        id: title
        width: parent.width
        text: qsTr("Events")
    }
    RowList {
        id: list
        objectName: "events"
        anchors.fill: parent
        anchors.topMargin: title.height
        model: panel.level.events
        currentIndex: -1
        reuseItems: true
        Accessible.name: title.text

        // qmllint disable unqualified
        delegate: Item {
            id: row

            required property int step
            required property string listener
            required property string event
            required property string objects

            width: list.width
            height: 42
            objectName: "event." + listener

            GridLayout {
                x: Metrics.margin
                width: parent.width - 2 * Metrics.margin
                columns: 3
                rowSpacing: 1
                columnSpacing: Metrics.gap

                Icon {
                    name: "listener"
                    color: Theme.playing
                    Layout.rowSpan: 2
                    Layout.alignment: Qt.AlignTop
                }
                Caption {
                    text: row.listener
                    Layout.fillWidth: true
                }
                Caption {
                    text: qsTr("step %1").arg(row.step)
                    color: Theme.faintText
                    font.pixelSize: Metrics.smallFontSize - 1
                }
                Caption {
                    text: qsTr("%1: %2").arg(row.event).arg(row.objects)
                    color: Theme.dimText
                    font.pixelSize: Metrics.smallFontSize
                    Layout.columnSpan: 2
                    Layout.fillWidth: true
                }
            }
        }
    }
    EmptyNote {
        anchors.topMargin: title.height + 4
        text: panel.level.hasListeners ? qsTr("No listener has been called yet.") : qsTr("Stop and choose Add > Listener, and its calls will be listed here as they happen.")
        visible: list.count === 0
    }
}
