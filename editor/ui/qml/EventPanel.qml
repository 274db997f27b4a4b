// qmllint disable unqualified
import QtQuick
import QtQuick.Layouts
import Topple

DockPanel {
    id: panel

    EventLog {
        id: log
        level: panel.level
        text: search.text
    }
    RowLayout {
        id: bar
        x: Metrics.margin
        y: 6
        width: parent.width - 2 * Metrics.margin
        spacing: Metrics.gap

        TextBox {
            id: search
            objectName: "events.search"
            placeholderText: qsTr("Filter by listener or object")
            Accessible.name: placeholderText
            Layout.fillWidth: true
        }
        ChoiceBox {
            id: kind
            objectName: "events.kind"
            text: log.kinds[log.kind]
            Accessible.name: qsTr("Kind of event")
            Layout.preferredWidth: 130
            onClicked: kinds.open()

            PopupMenu {
                id: kinds
                y: kind.height + 3
                width: kind.width

                Repeater {
                    model: log.kinds

                    MenuRow {
                        required property int index
                        required property string modelData

                        objectName: "picker." + text
                        text: modelData
                        iconName: log.kind === index ? "check" : ""
                        onTriggered: log.kind = index
                    }
                }
            }
        }
        Chip {
            objectName: "events.selection"
            text: qsTr("Only the selection")
            lit: log.onlySelection
            onClicked: log.onlySelection = !lit
        }
    }
    RowList {
        id: list

        function go(row: int): void {
            currentIndex = Math.max(0, Math.min(count - 1, row));
            log.activate(currentIndex);
        }

        objectName: "events"
        anchors.fill: parent
        anchors.topMargin: bar.height + 12
        model: log
        keyNavigationEnabled: false
        activeFocusOnTab: true
        currentIndex: -1
        reuseItems: true
        Accessible.name: qsTr("Events")
        Keys.onUpPressed: go(currentIndex - 1)
        Keys.onDownPressed: go(currentIndex + 1)

        delegate: MouseArea {
            id: row

            required property int index
            required property int step
            required property string listener
            required property string event
            required property string objects

            width: list.width
            height: Metrics.control
            objectName: "event." + listener
            hoverEnabled: true
            opacity: step > log.now ? 0.5 : 1
            Accessible.role: Accessible.ListItem
            Accessible.name: qsTr("%1 at step %2").arg(listener).arg(step)
            Accessible.description: what.text
            onClicked: {
                list.forceActiveFocus();
                list.go(index);
            }

            Rectangle {
                anchors.fill: parent
                anchors.leftMargin: 6
                anchors.rightMargin: 6
                radius: Metrics.radius - 1
                color: row.step === log.now ? Qt.alpha(Theme.accent, 0.24) : Theme.raised
                visible: row.containsMouse || row.step === log.now
            }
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
                    id: what
                    objectName: row.objectName + ".what"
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
        objectName: "events.note"
        anchors.topMargin: bar.height + 18
        text: log.anyHeard ? qsTr("No event passes the filter.") : panel.level.hasListeners ? qsTr("No listener has been called yet.") : qsTr("Choose Add > Listener, and its calls will be listed here while the level plays.")
        visible: list.count === 0
    }
}
