import QtQuick
import Topple

// Shows `value`, and offers what is typed over it when Enter is pressed or the focus leaves.
TextBox {
    id: box

    property string value
    property bool typed: false

    signal offered(string text)
    // Enter or Esc: the keyboard can go back to the canvas.
    signal done

    function revert(): void {
        typed = false;
        text = value;
        cursorPosition = 0;
    }

    function offer(): void {
        if (typed) {
            typed = false;
            offered(text);
        }
        revert();
    }

    function finish(): void {
        offer();
        if (refused)
            selectAll();
        else
            done();
    }

    autoScroll: activeFocus
    // The value of a running level changes under the user's fingers.
    onValueChanged: if (!typed) {
        revert();
        if (activeFocus)
            selectAll();
    }
    onTextEdited: typed = true
    onActiveFocusChanged: activeFocus ? selectSoon.start() : offer()
    Component.onCompleted: revert()
    Keys.onReturnPressed: finish()
    Keys.onEnterPressed: finish()
    Keys.onEscapePressed: {
        revert();
        done();
    }

    // A click places the cursor after it has given the focus.
    Timer {
        id: selectSoon
        interval: 0
        onTriggered: if (box.activeFocus && !box.typed)
            box.selectAll()
    }
}
