import QtQuick
import QtQuick.Layouts
import Topple

Rectangle {
    id: panel

    required property ProblemList problems

    color: Theme.panel

    PanelTitle {
        id: title
        width: parent.width
        text: qsTr("Problems")

        Caption {
            objectName: "problems.count"
            text: panel.problems.count
            color: Theme.faintText
            font.pixelSize: Metrics.smallFontSize - 1
            Layout.rightMargin: 8
        }
    }
    RowList {
        id: list

        function go(row: int): void {
            currentIndex = Math.max(0, Math.min(count - 1, row));
            panel.problems.activate(currentIndex);
        }

        objectName: "problems"
        anchors.fill: parent
        anchors.topMargin: title.height
        bottomMargin: Metrics.gap
        model: panel.problems
        currentIndex: -1
        keyNavigationEnabled: false
        activeFocusOnTab: true
        Accessible.name: title.text
        Keys.onUpPressed: go(currentIndex - 1)
        Keys.onDownPressed: go(currentIndex + 1)

        // qmllint disable unqualified
        delegate: MouseArea {
            id: row

            required property int index
            required property bool error
            required property string label
            required property string kind
            required property string cause

            objectName: "problem." + label
            width: list.width
            height: lines.implicitHeight + 12
            hoverEnabled: true
            Accessible.role: Accessible.ListItem
            Accessible.name: (error ? qsTr("Error in %1") : qsTr("Warning about %1")).arg(label)
            Accessible.description: cause
            onClicked: {
                list.forceActiveFocus();
                list.go(index);
            }

            Rectangle {
                anchors.fill: parent
                anchors.leftMargin: 6
                anchors.rightMargin: 6
                radius: Metrics.radius - 1
                color: Theme.raised
                visible: row.containsMouse || (list.activeFocus && list.currentIndex === row.index)
            }
            GridLayout {
                id: lines
                x: Metrics.margin
                y: 6
                width: row.width - Metrics.margin - 14
                columns: 3
                rowSpacing: 1
                columnSpacing: Metrics.gap

                Icon {
                    name: row.error ? "error" : "warning"
                    color: row.error ? Theme.danger : Theme.joint
                    Layout.rowSpan: 2
                    Layout.alignment: Qt.AlignTop
                }
                Caption {
                    text: row.label
                    Layout.fillWidth: true
                }
                Caption {
                    text: row.kind
                    color: Theme.faintText
                    font.pixelSize: Metrics.smallFontSize - 1
                }
                Caption {
                    objectName: row.objectName + ".cause"
                    text: row.cause
                    color: Theme.dimText
                    font.pixelSize: Metrics.smallFontSize
                    wrapMode: Text.Wrap
                    Layout.columnSpan: 2
                    Layout.fillWidth: true
                }
            }
        }
    }
}
