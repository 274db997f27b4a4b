import QtQuick
import QtQuick.Layouts
import QtQuick.Templates as T
import Topple

// Which filters meet which, as a matrix of tick boxes for each kind of interaction.
DockPanel {
    id: panel

    readonly property int nameWidth: 216
    readonly property int columnWidth: 76

    enabled: !level.running

    // qmllint disable
    FilterTable {
        id: table
        level: panel.level
    }
    // qmllint enable
    RowLayout {
        id: bar
        x: Metrics.margin
        width: panel.width - 2 * x
        height: 34
        spacing: 4

        // qmllint disable unqualified
        Repeater {
            model: [qsTr("Collision"), qsTr("Sensor"), qsTr("Fluid")]

            Chip {
                required property int index
                required property string modelData

                objectName: "filters." + modelData
                text: modelData
                lit: table.interaction === index
                onClicked: table.interaction = index
            }
        }
        Caption {
            objectName: "filters.note"
            text: table.error || (table.names.length > 1 ? "" : qsTr("Name a filter for each kind of object."))
            color: table.error ? Theme.danger : Theme.dimText
            font.pixelSize: Metrics.smallFontSize
            leftPadding: Metrics.gap
            wrapMode: Text.Wrap
            maximumLineCount: 2
            Layout.fillWidth: true
        }
        TextBox {
            id: fresh

            function add(): void {
                table.add(text);
                if (!table.error)
                    clear();
            }

            objectName: "filters.new"
            placeholderText: qsTr("New filter")
            Accessible.name: qsTr("Name of a new filter")
            Layout.preferredWidth: 130
            onAccepted: add()
        }
        IconButton {
            objectName: "filters.add"
            text: qsTr("Add the filter")
            iconName: "plus"
            iconSize: 16
            onClicked: fresh.add()
        }
    }
    Item {
        id: header
        x: Metrics.margin + panel.nameWidth
        y: bar.height
        width: panel.width - x
        height: 20
        clip: true

        // qmllint disable unqualified
        Repeater {
            model: table.names

            Caption {
                required property int index
                required property string modelData

                x: index * panel.columnWidth - list.contentX
                width: panel.columnWidth
                height: header.height
                text: modelData
                color: Theme.dimText
                font.pixelSize: Metrics.smallFontSize
                horizontalAlignment: Text.AlignHCenter
            }
        }
    }
    ListView {
        id: list
        anchors.fill: parent
        anchors.topMargin: header.y + header.height
        model: table
        contentWidth: Metrics.margin + panel.nameWidth + count * panel.columnWidth
        flickableDirection: Flickable.AutoFlickIfNeeded
        boundsBehavior: Flickable.StopAtBounds
        clip: true
        cacheBuffer: 0
        T.ScrollBar.vertical: Scroller {
        }
        T.ScrollBar.horizontal: Scroller {
        }

        // qmllint disable unqualified
        delegate: FilterLine {
            filters: table
            nameWidth: Metrics.margin + panel.nameWidth
            columnWidth: panel.columnWidth
            scrolled: list.contentX
        }
    }
}
