// qmllint disable unqualified
import QtQuick
import QtQuick.Layouts
import Topple

DockPanel {
    id: panel

    readonly property bool paired: pair.names.length === 2
    readonly property string firstName: pair.names[0] ?? ""
    readonly property string secondName: pair.names[1] ?? ""
    // The axis that stays alone on the canvas when the pointer leaves the list.
    property int chosen: -1

    function choose(row: int): void {
        chosen = row;
        pair.onlyAxis = row;
        axes.positionViewAtIndex(row, ListView.Contain);
    }

    onFirstNameChanged: chosen = -1
    onSecondNameChanged: chosen = -1

    PairModel {
        id: pair
        level: panel.level
    }
    EmptyNote {
        objectName: "pair.note"
        anchors.topMargin: Metrics.margin
        text: qsTr("Select two bodies, or two shapes of different bodies, to see the axes that could separate them and the contacts between them. Shift+click adds to the selection.")
        visible: !panel.paired
    }
    Row {
        id: heading
        x: Metrics.margin
        y: 8
        spacing: 5
        visible: panel.paired

        Caption {
            text: panel.firstName
            color: Theme.accent
            font.weight: Font.Medium
        }
        Caption {
            text: qsTr("and")
        }
        Caption {
            text: panel.secondName
            color: Theme.joint
            font.weight: Font.Medium
        }
        Caption {
            objectName: "pair.summary"
            text: pair.summary
        }
    }
    GridLayout {
        anchors.fill: parent
        anchors.topMargin: heading.height + 14
        anchors.leftMargin: 6
        columns: 2
        rowSpacing: 3
        columnSpacing: Metrics.gap
        visible: panel.paired

        RowLayout {
            Layout.preferredWidth: axes.width - 20
            Layout.fillWidth: false
            Layout.leftMargin: 6

            Cell {
                text: qsTr("Axis")
                color: Theme.faintText
            }
            Cell {
                text: panel.firstName
                color: Theme.accent
                span: 72
            }
            Cell {
                text: panel.secondName
                color: Theme.joint
                span: 72
            }
            Cell {
                text: qsTr("px")
                color: Theme.faintText
                span: 88
            }
        }
        RowLayout {
            Layout.rightMargin: 14

            Cell {
                text: panel.level.running ? qsTr("Contacts") : qsTr("Contacts in step 1")
                color: Theme.faintText
            }
            Cell {
                text: qsTr("Impulses in kg px/s")
                color: Theme.faintText
                span: 120
            }
        }
        RowList {
            id: axes
            objectName: "pair.axes"
            model: pair
            keyNavigationEnabled: false
            activeFocusOnTab: true
            Accessible.name: qsTr("Separating axes")
            Layout.preferredWidth: Math.round(panel.width * 0.58)
            Layout.fillHeight: true
            Keys.onUpPressed: panel.choose(Math.max(panel.chosen - 1, -1))
            Keys.onDownPressed: panel.choose(Math.min(panel.chosen + 1, count - 1))

            delegate: MouseArea {
                id: row

                required property int index
                required property string source
                required property string angle
                required property string first
                required property string second
                required property string gap
                required property bool apart
                required property bool deciding

                objectName: "pair.axis." + index
                width: axes.width
                height: 22
                hoverEnabled: true
                Accessible.role: Accessible.ListItem
                Accessible.name: label.text
                Accessible.description: deciding ? qsTr("%1, which decides").arg(gap) : gap
                Accessible.selected: panel.chosen === index
                onEntered: pair.onlyAxis = index
                onExited: if (pair.onlyAxis === index)
                    pair.onlyAxis = panel.chosen
                onClicked: {
                    axes.forceActiveFocus();
                    panel.choose(panel.chosen === index ? -1 : index);
                }

                Rectangle {
                    anchors.fill: parent
                    anchors.rightMargin: 8
                    radius: Metrics.radius - 1
                    color: panel.chosen === row.index ? Qt.alpha(Theme.accent, 0.24) : Theme.raised
                    visible: row.containsMouse || panel.chosen === row.index
                }
                RowLayout {
                    anchors.fill: parent
                    anchors.leftMargin: 6
                    anchors.rightMargin: 14

                    Cell {
                        id: label
                        text: qsTr("%1, %2").arg(row.source).arg(row.angle)
                        color: row.deciding ? Theme.text : Theme.dimText
                        font.bold: row.deciding
                        elide: Text.ElideMiddle
                    }
                    Cell {
                        text: row.first
                        span: 72
                    }
                    Cell {
                        text: row.second
                        span: 72
                    }
                    Cell {
                        objectName: row.objectName + ".gap"
                        text: row.gap
                        color: row.apart ? Theme.playing : Theme.danger
                        font.bold: row.deciding
                        span: 88
                    }
                }
            }
        }
        RowList {
            id: contacts
            model: pair.contacts.length
            spacing: 6
            topMargin: 3
            Accessible.name: qsTr("Contacts")
            Layout.fillWidth: true
            Layout.fillHeight: true

            Cell {
                text: qsTr("None")
                visible: contacts.count === 0
            }

            delegate: Column {
                id: point

                required property int index
                readonly property var contact: pair.contacts[index]

                width: contacts.width - 14

                Cell {
                    objectName: "pair.contact." + point.index
                    width: point.width
                    text: point.contact?.features ?? ""
                    color: Theme.text
                    wrapMode: Text.Wrap
                }
                Cell {
                    objectName: "pair.impulses." + point.index
                    width: point.width
                    text: point.contact ? qsTr("normal %1 · tangent %2 · depth %3 px").arg(point.contact.normal).arg(point.contact.tangent).arg(point.contact.depth) : ""
                    wrapMode: Text.Wrap
                }
            }
        }
    }
}
