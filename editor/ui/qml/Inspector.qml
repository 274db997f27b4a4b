import QtQuick
import QtQuick.Templates as T
import Topple

Rectangle {
    id: panel

    required property OpenLevel level

    // The keyboard can go back to the canvas.
    signal done

    function findRow(test: var): FieldRow {
        for (let i = 0; i < repeater.count; ++i) {
            const row = repeater.itemAt(i) as FieldRow;
            if (test(row))
                return row;
        }
        return null;
    }

    function focusName(): void {
        scroll.contentY = 0;
        findRow(row => row.name.endsWith(".id") && row.extra === "")?.focusControl();
    }

    function chooseShape(index: int, chip: int, add: bool): void {
        level.inspector.chooseShape(index, chip, add);
    }

    // Each of these holds a row by its place, which another may now have.
    function closePopupsFrom(first: int): void {
        for (const popup of [picker, colorPicker, propertyMenu]) {
            if (popup.row >= first)
                popup.close();
        }
    }

    function renameProperty(name: string, entry: string): void {
        const found = findRow(row => row.name === name);
        if (found)
            level.inspector.setPropertyName(found.index, entry);
    }

    // Scrolls so that a row which the Tab key has reached can be seen.
    function reveal(row: Item): void {
        rows.forceLayout();
        scroll.contentY = Math.min(row.y, Math.max(scroll.contentY, row.y + row.height - scroll.height));
    }

    color: Theme.panel

    PanelTitle {
        id: title
        width: parent.width
        text: qsTr("Inspector")

        Caption {
            text: qsTr("Live · Stop takes changes back")
            color: Theme.playing
            font.pixelSize: Metrics.smallFontSize
            rightPadding: 6
            visible: panel.level.running
        }
    }
    Flickable {
        id: scroll
        objectName: "inspector"
        anchors.fill: parent
        anchors.topMargin: title.height
        contentHeight: rows.height + Metrics.margin
        boundsBehavior: Flickable.StopAtBounds
        flickableDirection: Flickable.VerticalFlick
        clip: true
        T.ScrollBar.vertical: Scroller {
        }

        Column {
            id: rows

            // qmllint disable unqualified
            Repeater {
                id: repeater
                model: panel.level.inspector

                FieldRow {
                    id: row
                    width: scroll.width
                    inspector: panel.level.inspector
                    onDone: panel.done()
                    onActiveFocusChanged: if (activeFocus)
                        panel.reveal(row)
                    onPickerWanted: anchor => picker.openFor(index, anchor, text)
                    onColorWanted: (anchor, current) => colorPicker.openFor(index, anchor, current)
                    onPropertyMenuWanted: anchor => propertyMenu.openFor(index, anchor, extra === "property")
                    // These two wait, since they replace the row that asks.
                    onShapeWanted: (chip, add) => {
                        // What has been typed is for the shape that is chosen now.
                        if (!row.activeFocus)
                            panel.done();
                        Qt.callLater(panel.chooseShape, index, chip, add);
                    }
                    onNameOffered: entry => Qt.callLater(panel.renameProperty, name, entry)
                }
            }
        }
    }
    OptionPicker {
        id: picker
        inspector: panel.level.inspector
    }
    ColorPicker {
        id: colorPicker
        inspector: panel.level.inspector
    }
    PropertyMenu {
        id: propertyMenu
        inspector: panel.level.inspector
        onRenameWanted: index => (repeater.itemAt(index) as FieldRow).rename()
    }
    Connections {
        target: panel.level.inspector // qmllint disable

        function onRowsInserted(parent: var, first: int): void {
            panel.closePopupsFrom(first);
        }

        function onRowsRemoved(parent: var, first: int): void {
            panel.closePopupsFrom(first);
        }

        function onPropertyAdded(name: string): void {
            panel.findRow(row => row.name === name)?.rename();
        }
    }
}
