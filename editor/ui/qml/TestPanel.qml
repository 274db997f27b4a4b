import QtQuick
import QtQuick.Layouts
import Topple

DockPanel {
    id: panel

    readonly property TestBoard board: level.tests

    RowLayout {
        id: bar
        x: Metrics.margin
        y: Metrics.gap
        width: panel.width - 2 * Metrics.margin
        spacing: 6

        PushButton {
            objectName: "tests.save"
            text: qsTr("Save Run as Test")
            enabled: panel.board.hasRun
            implicitHeight: Metrics.control
            onClicked: panel.board.saveRun()
        }
        PushButton {
            id: add
            objectName: "tests.add"
            text: qsTr("Add Check…")
            implicitHeight: Metrics.control
            onClicked: types.popup(add, 0, height + 3)
        }
        Caption {
            objectName: "tests.summary"
            text: panel.board.summary
            color: Theme.dimText
            horizontalAlignment: Text.AlignRight
            Layout.fillWidth: true
            Layout.rightMargin: 4
        }
        PushButton {
            objectName: "tests.run"
            text: qsTr("Run All")
            enabled: panel.board.hasTests
            highlighted: enabled
            implicitHeight: Metrics.control
            onClicked: panel.board.runAll(false)
        }
        PushButton {
            objectName: "tests.jitter"
            text: qsTr("With Jitter")
            enabled: panel.board.hasTests
            implicitHeight: Metrics.control
            onClicked: {
                pixels.offer();
                panel.board.runAll(true);
            }
        }
        ValueBox {
            id: pixels
            objectName: "tests.pixels"
            value: panel.board.jitterText
            suffix: qsTr("px")
            Accessible.name: qsTr("Jitter in pixels")
            onOffered: text => panel.board.setJitter(text)
        }
    }
    Caption {
        id: warning
        objectName: "tests.warning"
        anchors.left: bar.left
        anchors.right: bar.right
        anchors.top: bar.bottom
        height: visible ? Metrics.control : 0
        text: panel.board.warning
        color: Theme.joint
        visible: text !== ""
    }
    RowList {
        id: list

        function go(row: int): void {
            currentIndex = Math.max(0, Math.min(count - 1, row));
            panel.board.choose(currentIndex);
        }

        objectName: "tests"
        anchors.top: warning.bottom
        anchors.topMargin: 6
        anchors.bottom: parent.bottom
        width: panel.width
        bottomMargin: Metrics.gap
        model: panel.board
        currentIndex: -1
        keyNavigationEnabled: false
        activeFocusOnTab: true
        Accessible.name: qsTr("Play-tests")
        Keys.onUpPressed: go(currentIndex - 1)
        Keys.onDownPressed: go(currentIndex + 1)

        // qmllint disable unqualified
        delegate: TestLine {
            width: list.width
            board: panel.board
            onClicked: {
                list.forceActiveFocus();
                list.go(index);
            }
        }
    }
    EmptyNote {
        anchors.topMargin: list.y + 4
        text: qsTr("A play-test keeps a level working as you change it. Play the level and save the run, then add checks of what must hold. If it needs no input, select a ball and its goal and just add a check.")
        visible: list.count === 0
    }
    TaskStrip {
        anchors.horizontalCenter: parent.horizontalCenter
        anchors.bottom: parent.bottom
        anchors.bottomMargin: Metrics.gap
        task: panel.board.task
    }
    PopupMenu {
        id: types
        implicitWidth: 250

        Repeater {
            model: panel.board.checkTypes

            MenuRow {
                required property int index
                required property string modelData

                objectName: "tests.add." + index
                text: modelData
                onTriggered: panel.board.addCheck(index)
            }
        }
    }
}
