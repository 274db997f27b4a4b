import QtQuick
import QtQuick.Layouts
import QtQuick.Templates as T
import Topple

T.Popup {
    id: finder

    required property Workspace workspace
    readonly property var found: keymap.workspace ? keymap.search(search.text) : []

    function take(command: Command): void {
        if (!command || !command.enabled)
            return;
        close();
        command.trigger();
    }

    parent: T.Overlay.overlay
    x: parent ? Math.round((parent.width - width) / 2) : 0
    y: 76
    implicitWidth: 580
    implicitHeight: column.implicitHeight + topPadding + bottomPadding
    padding: Metrics.gap
    onClosed: destroy()
    modal: true
    dim: false
    focus: true

    background: Card {
        radius: 10
    }

    Keymap {
        id: keymap
        workspace: finder.workspace
    }
    ColumnLayout {
        id: column
        width: finder.availableWidth
        spacing: Metrics.gap

        TextBox {
            id: search
            objectName: "palette.search"
            implicitHeight: 34
            placeholderText: qsTr("Type a command’s name")
            focus: true
            Accessible.name: placeholderText
            Layout.fillWidth: true
            Keys.onUpPressed: list.decrementCurrentIndex()
            Keys.onDownPressed: list.incrementCurrentIndex()
            onAccepted: finder.take(finder.found[list.currentIndex] || null)
        }
        RowList {
            id: list
            model: finder.found
            keyNavigationWraps: true
            visible: count > 0
            Accessible.name: qsTr("Commands")
            Layout.fillWidth: true
            Layout.preferredHeight: Math.min(count, 13) * 28

            // qmllint disable unqualified
            delegate: MenuRow {
                required property int index
                required property Command modelData

                objectName: "palette." + modelData.name
                width: list.width - 8
                text: modelData.text
                place: modelData.place
                keys: modelData.shortcutText
                iconName: modelData.checked ? "check" : modelData.icon
                enabled: modelData.enabled
                highlighted: list.currentIndex === index
                focusPolicy: Qt.NoFocus
                onClicked: finder.take(modelData)
            }
        }
        Caption {
            objectName: "palette.none"
            text: qsTr("No command has those letters in that order.")
            color: Theme.faintText
            visible: list.count === 0
            Layout.margins: Metrics.gap
        }
    }
}
