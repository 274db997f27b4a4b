import QtQuick
import QtQuick.Templates as T
import Topple

Rectangle {
    id: panel

    required property OpenLevel level

    // The keyboard can go back to the canvas.
    signal done
    signal nameWanted

    function focusName(): void {
        scroll.contentY = 0;
        nameWanted();
    }

    // Scrolls so that a row which the Tab key has reached can be seen.
    function reveal(row: Item): void {
        scroll.contentY = Math.min(row.y, Math.max(scroll.contentY, row.y + row.height - scroll.height));
    }

    color: Theme.panel

    PanelTitle {
        id: title
        width: parent.width
        text: qsTr("Inspector")

        Caption {
            text: qsTr("Stop to edit")
            color: Theme.faintText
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
            enabled: !panel.level.running
            opacity: enabled ? 1 : 0.55

            // qmllint disable unqualified
            Repeater {
                model: panel.level.inspector

                FieldRow {
                    id: row
                    width: scroll.width
                    inspector: panel.level.inspector
                    onDone: panel.done()
                    onActiveFocusChanged: if (activeFocus)
                        panel.reveal(row)
                    onPickerWanted: anchor => picker.openFor(index, anchor, texts[0] ?? "")

                    Connections {
                        target: panel

                        function onNameWanted(): void {
                            if (row.name.endsWith(".id"))
                                row.focusControl();
                        }
                    }
                }
            }
        }
    }
    OptionPicker {
        id: picker
        inspector: panel.level.inspector
    }
}
