// qmllint disable unqualified
import QtQuick
import QtQuick.Layouts
import Topple

DockPanel {
    id: panel

    readonly property bool plotted: plot.note === ""
    readonly property int axisWidth: 66

    RowLayout {
        id: bar
        x: Metrics.margin
        y: 6
        width: parent.width - Metrics.margin - 6
        spacing: Metrics.gap

        Segments {
            objectName: "plot.quantity"
            labels: [qsTr("Position"), qsTr("Speed"), qsTr("Energy"), qsTr("Force"), qsTr("Step time")]
            current: plot.quantity
            onChosen: index => plot.quantity = index
        }
        Caption {
            objectName: "plot.unit"
            text: panel.plotted ? qsTr("in %1").arg(plot.unit) : ""
            color: Theme.faintText
            Layout.fillWidth: true
        }
        Caption {
            objectName: "plot.moment"
            text: plot.moment
            color: Theme.dimText
            visible: panel.plotted
        }
        IconButton {
            objectName: "plot.export"
            text: qsTr("Export as CSV…")
            iconName: "export"
            iconSize: 16
            enabled: panel.plotted
            onClicked: plot.exportCsv(panel.workspace)
        }
    }
    PlotView {
        id: plot
        objectName: "plot"
        anchors.fill: parent
        anchors.leftMargin: panel.axisWidth
        anchors.rightMargin: legend.width + 22
        anchors.topMargin: bar.height + 18
        anchors.bottomMargin: 22
        level: panel.level
        theme: Theme
        opacity: panel.plotted ? 1 : 0
        enabled: panel.plotted
        activeFocusOnTab: true
        Accessible.role: Accessible.Chart
        Accessible.name: qsTr("Plot")
        Keys.onLeftPressed: event => seekBy(event.modifiers & Qt.ShiftModifier ? -10 : -1)
        Keys.onRightPressed: event => seekBy(event.modifiers & Qt.ShiftModifier ? 10 : 1)

        Rectangle {
            anchors.fill: parent
            color: "transparent"
            border.color: Qt.alpha(Theme.accent, 0.6)
            visible: plot.activeFocus
        }
        MouseArea {
            anchors.fill: parent
            hoverEnabled: true
            cursorShape: Qt.CrossCursor
            onEntered: plot.pointAt(mouseX)
            onExited: plot.pointAt(-1)
            onPressed: mouse => plot.seekAt(mouse.x)
            onPositionChanged: mouse => {
                plot.pointAt(mouse.x);
                if (pressed)
                    plot.seekAt(mouse.x);
            }
        }
        Repeater {
            model: plot.timeTicks

            Caption {
                required property var modelData

                x: Math.round(modelData.place - width / 2)
                y: plot.height + 3
                text: modelData.text
                color: Theme.faintText
                font.pixelSize: Metrics.smallFontSize - 1
            }
        }
        Repeater {
            model: plot.valueTicks

            Caption {
                required property var modelData

                x: -width - 7
                y: Math.round(modelData.place - height / 2)
                text: modelData.text
                color: Theme.faintText
                font.pixelSize: Metrics.smallFontSize - 1
            }
        }
    }
    RowList {
        id: legend
        anchors.top: bar.bottom
        anchors.right: parent.right
        anchors.bottom: parent.bottom
        anchors.topMargin: 6
        width: Math.min(220, panel.width * 0.3)
        model: plot.legend.length
        visible: panel.plotted
        Accessible.name: qsTr("Values")

        delegate: RowLayout {
            id: row

            required property int index
            readonly property var curve: plot.legend[index]

            width: legend.width - 14
            height: 20
            spacing: 6

            Rectangle {
                implicitWidth: 12
                implicitHeight: 3
                color: row.curve?.color ?? "transparent"
            }
            Caption {
                text: row.curve?.name ?? ""
                color: Theme.dimText
                font.pixelSize: Metrics.smallFontSize
                elide: Text.ElideLeft
                Layout.fillWidth: true
            }
            Caption {
                objectName: "plot.value." + row.index
                text: row.curve?.value ?? ""
                font.pixelSize: Metrics.smallFontSize
            }
        }
    }
    EmptyNote {
        objectName: "plot.note"
        anchors.topMargin: bar.height + 18
        text: plot.note
        visible: !panel.plotted
    }
}
