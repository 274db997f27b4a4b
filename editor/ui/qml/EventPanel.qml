import QtQuick
import QtQuick.Layouts
import Topple

DockPanel {
    id: panel

    RowList {
        id: list
        objectName: "events"
        anchors.fill: parent
        topMargin: 4
        model: panel.level.events
        currentIndex: -1
        reuseItems: true
        Accessible.name: qsTr("Events")

        // qmllint disable unqualified
        delegate: Item {
            id: row

            required property int step
            required property string listener
            required property string event
            required property string objects

            width: list.width
            height: Metrics.control
            objectName: "event." + listener

            RowLayout {
                anchors.fill: parent
                anchors.leftMargin: Metrics.margin
                anchors.rightMargin: Metrics.margin
                spacing: Metrics.gap

                Icon {
                    name: "listener"
                    color: Theme.playing
                }
                Caption {
                    text: row.listener
                    Layout.preferredWidth: 130
                }
                Caption {
                    text: qsTr("%1: %2").arg(row.event).arg(row.objects)
                    color: Theme.dimText
                    Layout.fillWidth: true
                }
                Caption {
                    text: qsTr("step %1").arg(row.step)
                    color: Theme.faintText
                    font.pixelSize: Metrics.smallFontSize - 1
                }
            }
        }
    }
    EmptyNote {
        anchors.topMargin: Metrics.margin
        text: panel.level.hasListeners ? qsTr("No listener has been called yet.") : qsTr("Choose Add > Listener, and its calls will be listed here while the level plays.")
        visible: list.count === 0
    }
}
