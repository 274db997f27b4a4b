import QtQuick
import QtQuick.Layouts
import QtQuick.Templates as T
import Topple

// The options of an inspector row. Typing narrows them, or names a new one.
T.Popup {
    id: picker

    required property InspectorModel inspector
    property int row: -1
    property bool searchable: false
    property var options: []

    function openFor(index: int, anchor: Item, current: string): void {
        row = index;
        searchable = inspector.isSearchable(row);
        search.clear();
        narrow();
        list.currentIndex = Math.max(options.findIndex(option => option.text === current), 0);
        const corner = anchor.mapToItem(parent, anchor.width, anchor.height + 3);
        width = Math.max(anchor.width, searchable ? 220 : 0);
        x = corner.x - width;
        y = corner.y;
        open();
        (searchable ? search : list).forceActiveFocus();
    }

    function narrow(): void {
        options = inspector.options(row, search.text);
        list.currentIndex = 0;
    }

    function take(index: int): void {
        if (index < 0 || index >= options.length)
            return;
        close();
        inspector.choose(row, options[index].value, search.text);
    }

    implicitHeight: column.implicitHeight + topPadding + bottomPadding
    margins: 6
    padding: 5
    modal: true
    dim: false
    focus: true

    background: Card {
    }

    ColumnLayout {
        id: column
        width: picker.availableWidth
        spacing: 5
        Keys.onUpPressed: list.decrementCurrentIndex()
        Keys.onDownPressed: list.incrementCurrentIndex()
        Keys.onReturnPressed: picker.take(list.currentIndex)
        Keys.onEnterPressed: picker.take(list.currentIndex)

        TextBox {
            id: search
            objectName: "picker.search"
            placeholderText: qsTr("Search, or name a new one")
            visible: picker.searchable
            Accessible.name: placeholderText
            Layout.fillWidth: true
            onTextEdited: picker.narrow()
        }
        RowList {
            id: list
            model: picker.options
            visible: count > 0
            Layout.fillWidth: true
            Layout.preferredHeight: Math.min(count, 10) * 28

            // qmllint disable unqualified
            delegate: MenuRow {
                required property int index
                required property var modelData

                objectName: "picker." + text
                width: list.width
                text: modelData.text
                iconName: modelData.icon
                iconColor: modelData.material ? Theme.material(modelData.material) : Theme.dimText
                highlighted: list.currentIndex === index
                focusPolicy: Qt.NoFocus
                onHoveredChanged: if (hovered)
                    list.currentIndex = index
                onClicked: picker.take(index)
            }
        }
    }
}
