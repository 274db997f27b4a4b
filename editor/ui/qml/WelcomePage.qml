// qmllint disable unqualified
import QtQuick
import QtQuick.Layouts
import QtQuick.Templates as T
import Topple

Rectangle {
    id: page

    required property Workspace workspace

    objectName: "welcome"
    color: Theme.panel

    RowLayout {
        anchors.horizontalCenter: parent.horizontalCenter
        y: Math.round(Math.min(72, page.height * 0.07))
        width: Math.min(page.width - 80, 1160)
        height: page.height - y - 20
        spacing: 56

        ColumnLayout {
            spacing: 2
            Layout.minimumWidth: 320
            Layout.maximumWidth: 320

            RowLayout {
                spacing: 14
                Layout.leftMargin: Metrics.gap

                Icon {
                    name: "topple"
                    size: 48
                }
                Caption {
                    text: qsTr("Topple")
                    font.pixelSize: 34
                    font.weight: Font.DemiBold
                }
            }
            Caption {
                text: qsTr("Draw a level, play it, and put it in your game.")
                color: Theme.dimText
                Layout.margins: Metrics.gap
                Layout.bottomMargin: 18
            }
            Repeater {
                model: ["file.new", "file.open", "file.import", "help.commands", "help.shortcuts"]

                LinkRow {
                    required property string modelData
                    readonly property Command command: page.workspace.command(modelData)

                    objectName: "welcome." + modelData
                    text: command.text
                    iconName: command.icon
                    detail: command.shortcutText
                    Layout.fillWidth: true
                    onClicked: command.trigger()
                }
            }
            Caption {
                text: qsTr("Recent")
                font.pixelSize: Metrics.fontSize + 2
                font.weight: Font.DemiBold
                Layout.margins: Metrics.gap
                Layout.topMargin: 22
            }
            RowList {
                id: recent
                model: page.workspace.preferences.recentFiles
                Accessible.name: qsTr("Recent")
                Layout.fillWidth: true
                Layout.fillHeight: true

                delegate: LinkRow {
                    required property int index
                    required property var modelData

                    objectName: "recent." + text
                    width: recent.width
                    text: modelData.name
                    iconName: "level"
                    detail: modelData.folder
                    onActiveFocusChanged: recent.positionViewAtIndex(index, ListView.Contain)
                    onClicked: page.workspace.open(modelData.path)
                }

                Caption {
                    x: Metrics.gap
                    text: qsTr("Levels that you open or save will be listed here.")
                    color: Theme.faintText
                    visible: recent.count === 0
                }
            }
        }
        ColumnLayout {
            spacing: 4

            Caption {
                text: qsTr("Samples")
                font.pixelSize: Metrics.fontSize + 2
                font.weight: Font.DemiBold
                Layout.topMargin: Metrics.gap
            }
            Caption {
                text: samples.count > 0 ? qsTr("Each opens as a copy, which is yours to change.") : qsTr("None were installed with this program.")
                color: Theme.dimText
                Layout.bottomMargin: Metrics.margin
            }
            GridView {
                id: samples
                cellWidth: Math.floor(width / (count > 4 && width > 600 ? 3 : 2))
                cellHeight: Math.round((cellWidth - 28) * 0.6) + 60
                boundsBehavior: Flickable.StopAtBounds
                clip: true
                model: Installation.samples
                Accessible.role: Accessible.List
                Accessible.name: qsTr("Samples")
                Layout.fillWidth: true
                Layout.fillHeight: true
                T.ScrollBar.vertical: Scroller {
                }

                delegate: SampleCard {
                    required property int index
                    required property var modelData

                    width: samples.cellWidth - 16
                    height: samples.cellHeight - 16
                    text: modelData.title
                    path: modelData.path
                    onActiveFocusChanged: samples.positionViewAtIndex(index, GridView.Contain)
                    onClicked: page.workspace.openCopy(path)
                }
            }
        }
    }
}
