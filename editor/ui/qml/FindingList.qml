import QtQuick
import QtQuick.Layouts
import Topple

// Errors and warnings, each about an object.
RowList {
    id: list

    required property string rowName

    signal activated(int row)

    function go(row: int): void {
        currentIndex = Math.max(0, Math.min(count - 1, row));
        activated(currentIndex);
    }

    topMargin: 4
    bottomMargin: Metrics.gap
    currentIndex: -1
    keyNavigationEnabled: false
    activeFocusOnTab: true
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

        objectName: list.rowName + "." + label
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
        RowLayout {
            id: lines
            x: Metrics.margin
            y: 6
            width: row.width - Metrics.margin - 14
            spacing: Metrics.gap

            Icon {
                name: row.error ? "error" : "warning"
                color: row.error ? Theme.danger : Theme.joint
                Layout.alignment: Qt.AlignTop
            }
            Caption {
                text: row.label
                Layout.preferredWidth: Math.min(130, row.width / 5)
                Layout.alignment: Qt.AlignTop
            }
            Caption {
                objectName: row.objectName + ".cause"
                text: row.cause
                color: Theme.dimText
                wrapMode: Text.Wrap
                Layout.fillWidth: true
            }
            Caption {
                text: row.kind
                visible: row.width > 480
                color: Theme.faintText
                font.pixelSize: Metrics.smallFontSize - 1
                Layout.alignment: Qt.AlignTop
            }
        }
    }
}
