import QtQuick
import QtQuick.Layouts
import Topple

Rectangle {
    id: panel

    required property Workspace workspace

    color: Theme.panel

    OutlinerModel {
        id: rows
        level: panel.workspace.level
    }
    ColumnLayout {
        anchors.fill: parent
        spacing: 0

        Rectangle {
            implicitHeight: 30
            color: Theme.chrome
            Layout.fillWidth: true

            RowLayout {
                anchors.fill: parent
                anchors.rightMargin: 4
                spacing: 0

                PageTab {
                    objectName: "outliner.level"
                    text: qsTr("Level")
                    current: !rows.library
                    onClicked: rows.library = false
                }
                PageTab {
                    objectName: "outliner.library"
                    text: qsTr("Library")
                    current: rows.library
                    onClicked: rows.library = true
                }
                Item {
                    Layout.fillWidth: true
                }
                IconButton {
                    objectName: "outliner.add"
                    text: qsTr("Add a layer, or an entry of the library")
                    iconName: "plus"
                    iconSize: 16
                    onClicked: addMenu.open()

                    CommandMenu {
                        id: addMenu
                        y: 28
                        implicitWidth: 220
                        commands: panel.workspace.commandsIn("add.")
                    }
                }
            }
        }
        TextBox {
            objectName: "outliner.search"
            text: rows.search
            placeholderText: qsTr("Search id, type, material, tag")
            Layout.fillWidth: true
            Layout.margins: 6
            Accessible.name: qsTr("Search the outliner")
            onTextEdited: rows.search = text
            Keys.onEscapePressed: {
                rows.search = "";
                tree.forceActiveFocus();
            }
            Keys.onDownPressed: {
                tree.forceActiveFocus();
                rows.activate(0, 0);
            }
            Keys.onReturnPressed: {
                tree.forceActiveFocus();
                rows.selectFound();
            }
        }
        OutlinerTree {
            id: tree
            outliner: rows
            Layout.fillWidth: true
            Layout.fillHeight: true
            onMenuRequested: (x, y) => {
                menu.layers = rows.layerNames();
                menu.renamable = rows.nameIn(rows.cursor) !== undefined;
                menu.popup(tree, x, y);
            }
            onUsersRequested: panel.workspace.command("edit.selectUsers").trigger()
            onFitRequested: panel.workspace.command("view.fit").trigger()

            EmptyNote {
                parent: tree
                text: qsTr("Nothing matches.")
                visible: tree.count === 0
            }
        }
    }
    OutlinerMenu {
        id: menu
        workspace: panel.workspace
        onRenameChosen: tree.startRenaming()
        onLayerChosen: index => rows.moveToLayer(index)
    }
}
