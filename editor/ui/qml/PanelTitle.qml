import QtQuick
import QtQuick.Layouts
import Topple

// The strip at the top of a panel. Its children line up on the right.
Rectangle {
    property alias text: title.text
    default property alias controls: row.data

    implicitHeight: 34
    color: Theme.panel

    RowLayout {
        id: row
        anchors.fill: parent
        anchors.leftMargin: Metrics.margin
        anchors.rightMargin: 6
        spacing: 2

        Caption {
            id: title
            font.weight: Font.DemiBold
            Layout.fillWidth: true
        }
    }
}
