import QtQuick
import Topple

// One area takes the pointer for all rows, so that a drag outlasts the row that it began on.
RowList {
    id: tree

    required property OutlinerModel outliner
    readonly property int rowHeight: 24
    readonly property int indent: 14
    // Where the drag under way would drop; see OutlinerModel::aim.
    property var aim: ({})

    signal menuRequested(real x, real y)
    signal usersRequested
    signal fitRequested

    // In rows from the top, of a height in the view.
    function placeAt(y: real): real {
        return (y + contentY - originY) / rowHeight;
    }

    function heightOf(place: real): real {
        return place * rowHeight + originY - contentY;
    }

    function go(row: int, modifiers: int): void {
        outliner.activate(Math.max(0, Math.min(count - 1, row)), modifiers & Qt.ShiftModifier);
    }

    function startRenaming(): void {
        const name = outliner.nameIn(outliner.cursor);
        if (name === undefined)
            return;
        positionViewAtIndex(outliner.cursor, ListView.Contain);
        nameBox.start(name);
    }

    // Whether the key is the list's own, though a command has it too.
    function claims(key: int, modifiers: int): bool {
        if (key === Qt.Key_PageUp || key === Qt.Key_PageDown)
            return modifiers === Qt.NoModifier;
        if (key === Qt.Key_Escape)
            return pointer.dragging;
        return key === Qt.Key_F2 || key === Qt.Key_Comma || key === Qt.Key_Period || key === Qt.Key_Home || key === Qt.Key_End;
    }

    function handleKey(key: int, modifiers: int): bool {
        const row = outliner.cursor;
        const page = Math.floor(height / rowHeight) - 1;
        const step = key === Qt.Key_Up ? -1 : key === Qt.Key_Down ? 1 : 0;
        if (key === Qt.Key_Escape && pointer.dragging)
            pointer.stop();
        else if (step !== 0 && (modifiers & Qt.AltModifier))
            outliner.shift(step);
        else if (step !== 0)
            go(row + step, modifiers);
        else if (key === Qt.Key_PageUp || key === Qt.Key_PageDown)
            go(key === Qt.Key_PageUp ? row - page : row + page, modifiers);
        else if (key === Qt.Key_Home || key === Qt.Key_End)
            go(key === Qt.Key_Home ? 0 : count - 1, modifiers);
        else if (key === Qt.Key_Left)
            outliner.stepOut();
        else if (key === Qt.Key_Right)
            outliner.stepIn();
        else if (key === Qt.Key_F2)
            startRenaming();
        else if (key === Qt.Key_Return)
            fitRequested();
        else if (key === Qt.Key_Comma)
            outliner.toggleHidden(row);
        else if (key === Qt.Key_Period)
            outliner.toggleLocked(row);
        else if (key === Qt.Key_Menu || (key === Qt.Key_F10 && (modifiers & Qt.ShiftModifier)))
            menuRequested(width / 3, heightOf(row + 1));
        else
            return false;
        return true;
    }

    // Rows that are ready keep a pick quick.
    cacheBuffer: 320
    objectName: "outliner"
    bottomMargin: Metrics.gap
    model: outliner
    currentIndex: -1
    keyNavigationEnabled: false
    activeFocusOnTab: true
    Accessible.role: Accessible.Tree
    Accessible.name: qsTr("Outliner")
    Keys.onShortcutOverride: event => event.accepted = claims(event.key, event.modifiers)
    Keys.onPressed: event => event.accepted = nameBox.visible || handleKey(event.key, event.modifiers)

    // qmllint disable unqualified
    delegate: OutlinerItem {
        width: tree.width
        height: tree.rowHeight
        inset: 6 + depth * tree.indent
        focused: tree.activeFocus && tree.outliner.cursor === index
        onFoldToggled: tree.outliner.toggleFold(index)
        onHiddenToggled: tree.outliner.toggleHidden(index)
        onLockedToggled: tree.outliner.toggleLocked(index)
        onUsersRequested: {
            tree.outliner.activate(index, 0);
            tree.usersRequested();
        }
    }

    Connections {
        target: tree.outliner as QtObject

        // The name being typed was meant for another row.
        function onCursorChanged(): void {
            nameBox.visible = false;
        }

        function onRevealed(row: int): void {
            tree.positionViewAtIndex(row, ListView.Contain);
        }
    }
    MouseArea {
        id: pointer

        property int row: -1
        property real startY
        property bool dragging: false
        // A press on a selected row waits to see whether the whole selection is to be dragged.
        property bool narrows: false

        function follow(): void {
            tree.aim = mouseX >= 0 && mouseX < width ? tree.outliner.aim(tree.placeAt(Math.max(0, Math.min(height, mouseY)))) : {};
        }

        function stop(): void {
            row = -1;
            dragging = narrows = false;
            tree.aim = {};
        }

        parent: tree.contentItem
        y: tree.contentY
        z: -1
        width: tree.width
        height: tree.height
        acceptedButtons: Qt.LeftButton | Qt.RightButton
        preventStealing: true
        onPressed: mouse => {
            nameBox.finish();
            tree.forceActiveFocus();
            const hit = Math.floor(tree.placeAt(mouse.y));
            const keeps = tree.outliner.isSelected(hit) && !mouse.modifiers;
            if (!keeps)
                tree.outliner.activate(hit, mouse.modifiers);
            if (mouse.button === Qt.RightButton) {
                tree.outliner.point(hit);
                tree.menuRequested(mouse.x, mouse.y);
                return;
            }
            row = tree.outliner.isSelected(hit) ? hit : -1;
            narrows = keeps;
            startY = mouse.y;
        }
        onPositionChanged: mouse => {
            dragging = row >= 0 && (dragging || Math.abs(mouse.y - startY) > 5);
            if (dragging)
                follow();
        }
        onReleased: mouse => {
            if (tree.aim.text)
                tree.outliner.dropOn(tree.placeAt(Math.max(0, Math.min(height, mouse.y))));
            else if (narrows && !dragging)
                tree.outliner.activate(row, 0);
            stop();
        }
        onCanceled: stop()
        onDoubleClicked: mouse => {
            const hit = Math.floor(tree.placeAt(mouse.y));
            if (mouse.modifiers || hit !== tree.outliner.cursor)
                return;
            stop();
            if (tree.outliner.nameIn(hit) === undefined)
                tree.outliner.toggleFold(hit);
            else
                tree.startRenaming();
        }
    }
    Timer {
        // How far the pointer is into the band at either end that scrolls.
        readonly property real push: Math.min(0, pointer.mouseY - tree.rowHeight) + Math.max(0, pointer.mouseY - tree.height + tree.rowHeight)

        interval: 16
        repeat: true
        running: pointer.dragging && push !== 0 && tree.contentHeight > tree.height
        onTriggered: {
            tree.contentY = Math.max(tree.originY, Math.min(tree.originY + tree.contentHeight - tree.height, tree.contentY + push / 2));
            pointer.follow();
        }
    }
    Rectangle {
        objectName: "outliner.mark"
        parent: tree
        x: tree.aim.into ? 4 : 22 + (tree.aim.depth || 0) * tree.indent
        y: tree.heightOf(tree.aim.y || 0) - (tree.aim.into ? 0 : 1)
        width: tree.width - x - 4
        height: tree.aim.into ? tree.rowHeight : 2
        radius: Metrics.radius - 1
        color: Qt.alpha(border.color, 0.15)
        border.color: tree.aim.refused ? Theme.danger : Theme.accent
        border.width: 1
        visible: !!tree.aim.text
    }
    Card {
        parent: tree
        x: tree.width - width - Metrics.gap
        y: Math.max(0, pointer.mouseY + (pointer.mouseY > tree.height - 70 ? -50 : 26))
        width: verdict.width + 12
        height: verdict.height + 8
        visible: !!tree.aim.text

        Caption {
            id: verdict
            objectName: "outliner.verdict"
            anchors.centerIn: parent
            width: Math.min(implicitWidth, tree.width - 28)
            text: tree.aim.text || ""
            color: tree.aim.refused ? Theme.danger : Theme.text
            font.pixelSize: Metrics.smallFontSize
        }
    }
    TextBox {
        id: nameBox

        property string fault

        function start(name: string): void {
            text = name;
            fault = "";
            visible = true;
            selectAll();
            forceActiveFocus();
        }

        // Takes the name if it will do, and closes either way.
        function finish(): void {
            if (!visible)
                return;
            visible = false;
            tree.outliner.rename(text);
        }

        function leave(): void {
            visible = false;
            tree.forceActiveFocus();
        }

        function submit(): void {
            fault = tree.outliner.rename(text);
            if (!fault)
                leave();
        }

        objectName: "outliner.name"
        parent: tree
        x: 20
        y: tree.heightOf(tree.outliner.cursor) - 1
        width: tree.width - x - 6
        visible: false
        refused: fault !== ""
        Accessible.name: qsTr("New name")
        Accessible.description: fault
        onTextEdited: fault = ""
        onVisibleChanged: if (!visible)
            focus = false
        onActiveFocusChanged: if (!activeFocus)
            finish()
        Keys.onReturnPressed: submit()
        Keys.onEnterPressed: submit()
        Keys.onEscapePressed: leave()

        Card {
            y: nameBox.y > tree.height / 2 ? -height - 2 : nameBox.height + 2
            width: nameBox.width
            height: reason.implicitHeight + 10
            visible: nameBox.refused

            Caption {
                id: reason
                objectName: "outliner.name.fault"
                anchors.centerIn: parent
                width: parent.width - 14
                text: nameBox.fault
                color: Theme.danger
                font.pixelSize: Metrics.smallFontSize
                wrapMode: Text.Wrap
            }
        }
    }
}
