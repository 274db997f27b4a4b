import QtQuick
import QtQuick.Templates as T
import Topple

// The current script, with line numbers. Leaving it saves it.
Rectangle {
    id: area

    required property LevelScripts scripts
    property bool loading: false
    readonly property real lineHeight: code.contentHeight / code.lineCount
    readonly property int faultLine: scripts.faultLine

    function load(): void {
        const cursor = code.cursorPosition;
        loading = true;
        code.text = scripts.text();
        code.cursorPosition = Math.min(cursor, code.length);
        loading = false;
    }

    function goTo(line: int): void {
        const lines = code.text.split("\n");
        const own = lines[line - 1] ?? "";
        code.cursorPosition = Math.min(code.length, lines.slice(0, line).join("\n").length - own.trim().length);
        view.contentY = Math.max(0, Math.min(view.contentHeight - view.height, (line - 0.5) * lineHeight - view.height / 2));
    }

    function put(text: string): void {
        code.remove(code.selectionStart, code.selectionEnd);
        code.insert(code.cursorPosition, text);
    }

    // Moves the selected lines in or out by one level.
    function shift(inwards: bool): void {
        const selected = code.selectedText !== "";
        const start = code.text.slice(0, code.selectionStart).lastIndexOf("\n") + 1;
        const end = selected ? code.selectionEnd : (code.text + "\n").indexOf("\n", code.selectionEnd);
        const lines = code.text.slice(start, end).split("\n").map(line => inwards ? line && "    " + line : line.replace(/^( {1,4}|\t)/, ""));
        code.remove(start, end);
        code.insert(start, lines.join("\n"));
        if (selected)
            code.select(start, start + lines.join("\n").length);
    }

    function numbers(count: int): string {
        return Array.from(Array(count), (_, index) => index + 1).join("\n");
    }

    color: Theme.field
    onScriptsChanged: load()
    onFaultLineChanged: if (faultLine > 0)
        afterLayout.restart()
    Component.onCompleted: {
        loading = true;
        highlighter.attach(code.textDocument, Theme);
        load();
    }

    Timer {
        id: afterLayout
        interval: 0
        onTriggered: area.goTo(area.faultLine)
    }
    ScriptHighlighter {
        id: highlighter
    }
    Connections {
        function onTextReplaced(): void {
            area.load();
        }

        function onLineWanted(line: int): void {
            area.goTo(line);
            code.forceActiveFocus();
        }

        target: area.scripts
    }
    Item {
        id: gutter
        width: lineNumbers.implicitWidth + 20
        height: parent.height
        clip: true

        Caption {
            id: lineNumbers
            x: 12
            y: code.topPadding - view.contentY
            text: area.numbers(code.lineCount)
            color: Theme.faintText
            font: code.font
            horizontalAlignment: Text.AlignRight
            Accessible.ignored: true
        }
    }
    Flickable {
        id: view
        x: gutter.width
        width: parent.width - x
        height: parent.height
        contentWidth: code.width
        contentHeight: code.height
        boundsBehavior: Flickable.StopAtBounds
        clip: true
        T.ScrollBar.horizontal: Scroller {
        }
        T.ScrollBar.vertical: Scroller {
        }

        Rectangle {
            y: code.cursorRectangle.y
            width: code.width
            height: area.lineHeight
            color: Theme.raised
            visible: code.activeFocus
        }
        Rectangle {
            objectName: "script.fault"
            y: code.topPadding + (area.faultLine - 1) * area.lineHeight
            width: code.width
            height: area.lineHeight
            color: Qt.alpha(Theme.danger, 0.25)
            visible: area.faultLine > 0
        }
        TextEdit {
            id: code
            objectName: "script.code"
            width: Math.max(implicitWidth, view.width)
            height: Math.max(implicitHeight, view.height)
            padding: 6
            color: Theme.text
            selectionColor: Theme.accent
            selectedTextColor: Theme.accentText
            font.family: "monospace"
            font.pixelSize: Metrics.smallFontSize
            renderType: Text.NativeRendering
            textFormat: TextEdit.PlainText
            readOnly: !area.scripts.editable
            selectByMouse: true
            activeFocusOnTab: true
            Accessible.role: Accessible.EditableText
            Accessible.name: qsTr("Script")
            Accessible.description: qsTr("Tab indents. Esc leaves.")
            onTextChanged: if (activeFocus && !area.loading)
                area.scripts.setText(text)
            onActiveFocusChanged: if (!activeFocus)
                area.scripts.save()
            onCursorRectangleChanged: if (activeFocus) {
                const place = cursorRectangle;
                view.contentX = Math.max(0, place.x + 20 - view.width, Math.min(view.contentX, place.x - 20));
                view.contentY = Math.max(0, place.y + place.height + 6 - view.height, Math.min(view.contentY, place.y - 6));
            }
            Keys.onShortcutOverride: event => event.accepted = event.key === Qt.Key_Escape
            Keys.onEscapePressed: nextItemInFocusChain().forceActiveFocus(Qt.TabFocusReason)
            Keys.onPressed: event => {
                if (readOnly || event.modifiers & Qt.ControlModifier)
                    return;
                const before = text.slice(0, selectionStart);
                event.accepted = [Qt.Key_Return, Qt.Key_Enter, Qt.Key_Tab, Qt.Key_Backtab].includes(event.key);
                if (event.key === Qt.Key_Backtab || (event.key === Qt.Key_Tab && selectedText !== ""))
                    area.shift(event.key === Qt.Key_Tab);
                else if (event.accepted)
                    area.put(event.key === Qt.Key_Tab ? "    " : area.scripts.lineBreakAfter(before));
                else if (event.text === "}" && /\n {4,}$/.test(before))
                    remove(selectionStart - 4, selectionStart);
            }
        }
    }
}
