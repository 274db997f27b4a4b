import QtQuick
import QtQuick.Layouts
import QtQuick.Templates as T
import Topple

DockPanel {
    id: panel

    readonly property LevelScripts scripts: level.scripts

    EmptyNote {
        anchors.topMargin: Metrics.margin
        text: qsTr("Select some bodies and choose Add > Behaviour to give them a script.")
        visible: panel.scripts.current < 0
    }
    Splitter {
        anchors.fill: parent
        visible: panel.scripts.current >= 0

        ColumnLayout {
            spacing: 0
            T.SplitView.fillWidth: true
            T.SplitView.minimumWidth: 200

            ListView {
                orientation: ListView.Horizontal
                spacing: 4
                clip: true
                boundsBehavior: Flickable.StopAtBounds
                model: panel.scripts.names.length
                currentIndex: panel.scripts.current
                highlightMoveDuration: 0
                Accessible.name: qsTr("Scripts")
                Layout.fillWidth: true
                Layout.preferredHeight: 24
                Layout.margins: 4

                // qmllint disable unqualified
                delegate: Chip {
                    required property int index

                    objectName: "script.file" + index
                    text: panel.scripts.names[index] ?? ""
                    lit: index === panel.scripts.current
                    onClicked: panel.scripts.open(index)
                }
            }
            RowLayout {
                visible: panel.scripts.notice !== ""
                spacing: 4
                Layout.margins: 4
                Layout.topMargin: 0
                Layout.leftMargin: Metrics.gap

                Caption {
                    objectName: "script.notice"
                    text: panel.scripts.notice
                    color: Theme.joint
                    font.pixelSize: Metrics.smallFontSize
                    wrapMode: Text.Wrap
                    Layout.fillWidth: true
                }
                Chip {
                    objectName: "script.theirs"
                    text: qsTr("Reload")
                    visible: panel.scripts.conflicted
                    onClicked: panel.scripts.resolveConflict(false)
                }
                Chip {
                    objectName: "script.mine"
                    text: qsTr("Keep Mine")
                    visible: panel.scripts.conflicted
                    onClicked: panel.scripts.resolveConflict(true)
                }
                Chip {
                    objectName: "script.create"
                    text: qsTr("Create")
                    visible: panel.scripts.creatable
                    onClicked: panel.scripts.create()
                }
            }
            CodeArea {
                scripts: panel.scripts
                Layout.fillWidth: true
                Layout.fillHeight: true
            }
        }
        ScriptConsole {
            scripts: panel.scripts
            T.SplitView.preferredWidth: panel.width * 0.36
            T.SplitView.minimumWidth: 120
        }
    }
}
