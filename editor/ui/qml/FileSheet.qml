import QtQuick
import QtQuick.Layouts
import Topple

Sheet {
    id: sheet

    required property FileChooser files

    function point(index: int): void {
        if (index < 0 || index >= list.count)
            return;
        list.currentIndex = index;
        nameBox.text = files.nameAt(index);
        nameBox.selectAll();
    }

    objectName: "files"
    implicitWidth: 620
    title: files.title
    visible: files.open
    onAccepted: files.offer(nameBox.text)
    onDismissed: files.cancel()

    Connections {
        target: sheet.files as QtObject

        function onNameSuggested(name: string): void {
            nameBox.text = name;
            nameBox.selectAll();
            nameBox.forceActiveFocus();
            list.currentIndex = -1;
        }
    }
    RowLayout {
        spacing: 2

        IconButton {
            objectName: "files.up"
            text: qsTr("Enclosing folder")
            iconName: "up"
            iconSize: 16
            onClicked: sheet.files.offer("..")
        }
        IconButton {
            objectName: "files.home"
            text: qsTr("Home folder")
            iconName: "home"
            iconSize: 16
            onClicked: sheet.files.offer("~")
        }
        Caption {
            objectName: "files.folder"
            text: sheet.files.folder
            color: Theme.dimText
            elide: Text.ElideLeft
            leftPadding: Metrics.gap
            Layout.fillWidth: true
        }
    }
    Well {
        Layout.fillWidth: true
        Layout.preferredHeight: 268

        RowList {
            id: list
            anchors.fill: parent
            anchors.margins: 4
            model: sheet.files
            Accessible.name: qsTr("Files")

            // qmllint disable unqualified
            delegate: MouseArea {
                id: entry

                required property int index
                required property string name
                required property bool folder
                required property string modified
                readonly property bool current: list.currentIndex === index

                objectName: "files.entry." + name
                width: list.width
                height: Metrics.control
                hoverEnabled: true
                Accessible.role: Accessible.ListItem
                Accessible.name: name
                onClicked: sheet.point(index)
                onDoubleClicked: sheet.files.offer(name)

                Rectangle {
                    anchors.fill: parent
                    radius: Metrics.radius - 1
                    color: entry.current ? Qt.alpha(Theme.accent, 0.24) : Theme.raised
                    visible: entry.current || entry.containsMouse
                }
                RowLayout {
                    anchors.fill: parent
                    anchors.leftMargin: Metrics.gap
                    anchors.rightMargin: Metrics.margin
                    spacing: Metrics.gap

                    Icon {
                        name: entry.folder ? "folder" : "file"
                        color: entry.folder ? Theme.accent : Theme.dimText
                    }
                    Caption {
                        text: entry.name
                        Layout.fillWidth: true
                    }
                    Caption {
                        text: entry.modified
                        color: Theme.faintText
                        font.pixelSize: Metrics.smallFontSize
                    }
                }
            }
        }
        EmptyNote {
            anchors.topMargin: Metrics.margin
            text: qsTr("No folders here, and no files of this kind.")
            visible: list.count === 0
        }
    }
    Caption {
        objectName: "files.error"
        text: sheet.files.error
        color: Theme.danger
        wrapMode: Text.Wrap
        visible: text !== ""
        Layout.fillWidth: true
    }
    RowLayout {
        spacing: Metrics.gap

        TextBox {
            id: nameBox
            objectName: "files.name"
            placeholderText: qsTr("Name or path")
            implicitHeight: 30
            focus: true
            Accessible.name: placeholderText
            Layout.fillWidth: true
            Keys.onUpPressed: sheet.point(list.currentIndex - 1)
            Keys.onDownPressed: sheet.point(list.currentIndex + 1)
        }
        PushButton {
            objectName: "files.cancel"
            text: qsTr("Cancel")
            onClicked: sheet.dismissed()
        }
        PushButton {
            objectName: "files.accept"
            text: sheet.files.verb
            highlighted: true
            enabled: nameBox.length > 0
            onClicked: sheet.accepted()
        }
    }
}
