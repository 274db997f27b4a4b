// qmllint disable unqualified
import QtQuick
import QtQuick.Layouts
import Topple

DockPanel {
    id: panel

    readonly property Exporter exporter: workspace.exporter

    Connections {
        target: panel.exporter as QtObject

        function onFocusWanted(): void {
            run.forceActiveFocus(Qt.TabFocusReason);
        }
    }
    GridLayout {
        id: form
        x: Metrics.margin
        y: 10
        width: Math.min(300, panel.width * 0.5)
        columns: 2
        columnSpacing: Metrics.gap
        rowSpacing: 5

        Caption {
            text: qsTr("Format")
            color: Theme.dimText
        }
        ChoiceBox {
            objectName: "export.format"
            text: panel.exporter.formats[panel.exporter.format]
            Accessible.name: qsTr("Format")
            Layout.fillWidth: true
            onClicked: formats.open()

            PopupMenu {
                id: formats
                y: -height

                Repeater {
                    model: panel.exporter.formats

                    MenuRow {
                        required property int index
                        required property string modelData

                        objectName: "export.format." + index
                        text: modelData
                        onTriggered: panel.exporter.chooseFormat(index)
                    }
                }
            }
        }
        Caption {
            text: qsTr("Pixels a metre")
            color: Theme.dimText
            visible: panel.exporter.inMetres
        }
        ValueBox {
            objectName: "export.pixelsPerMetre"
            value: panel.exporter.pixelsPerMetre
            visible: panel.exporter.inMetres
            Accessible.name: qsTr("Pixels a metre")
            Layout.fillWidth: true
            onOffered: text => panel.exporter.setPixelsPerMetre(text)
            onDone: run.forceActiveFocus(Qt.TabFocusReason)
        }
        Caption {
            text: qsTr("Copy images")
            color: Theme.dimText
        }
        TickBox {
            objectName: "export.copyImages"
            ticked: panel.exporter.copyImages
            Accessible.name: qsTr("Copy images to a folder beside the file")
            onClicked: panel.exporter.setCopyImages(!ticked)
        }
        Caption {
            text: qsTr("File")
            color: Theme.dimText
        }
        Caption {
            objectName: "export.file"
            text: panel.exporter.file || qsTr("None yet")
            color: panel.exporter.file ? Theme.text : Theme.faintText
            elide: Text.ElideLeft
            Layout.fillWidth: true
            Layout.preferredHeight: Metrics.control
        }
        Row {
            spacing: Metrics.gap
            Layout.columnSpan: 2
            Layout.alignment: Qt.AlignRight

            Caption {
                objectName: "export.count"
                height: run.height
                text: list.count === 1 ? qsTr("1 notice") : qsTr("%1 notices").arg(list.count)
                color: Theme.joint
                visible: list.count > 0
            }
            PushButton {
                objectName: "export.elsewhere"
                text: qsTr("Elsewhere…")
                visible: panel.exporter.file !== ""
                onClicked: panel.exporter.exportAsListed(true)
            }
            PushButton {
                id: run
                objectName: "export.run"
                text: panel.exporter.file ? qsTr("Export") : qsTr("Export…")
                highlighted: true
                onClicked: panel.exporter.exportAsListed(false)
            }
        }
    }
    Rule {
        id: divider
        x: form.x + form.width + Metrics.margin
        width: 1
        height: parent.height
    }
    Item {
        anchors.left: divider.right
        anchors.right: parent.right
        height: parent.height

        EmptyNote {
            objectName: "export.note"
            anchors.topMargin: Metrics.margin
            text: panel.exporter.checked ? qsTr("All of the level carries over.") : qsTr("Checking…")
            visible: list.count === 0
        }
        FindingList {
            id: list
            objectName: "export.notices"
            rowName: "notice"
            anchors.fill: parent
            onCountChanged: if (currentIndex < 0)
                positionViewAtBeginning()
            model: panel.exporter
            Accessible.name: qsTr("What will not carry over")
            onActivated: row => panel.exporter.activate(row)
        }
    }
}
