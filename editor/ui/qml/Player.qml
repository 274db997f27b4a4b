import QtQuick
import QtQuick.Templates as T
import Topple

// A level on its own, as `topple-editor --play` shows it.
T.ApplicationWindow {
    id: window

    required property OpenLevel level
    property string failure

    width: Math.min(1280, Screen.desktopAvailableWidth)
    height: Math.min(720, Screen.desktopAvailableHeight)
    minimumWidth: 320
    minimumHeight: 240
    color: Theme.canvas
    title: level.name

    Connections {
        target: window.level

        function onFailed(title: string, reason: string): void {
            window.failure = title + "\n\n" + reason;
        }
    }
    Shortcut {
        sequences: ["Esc", "Ctrl+Q"]
        onActivated: window.close()
    }
    Shortcut {
        sequence: "F5"
        onActivated: {
            window.failure = "";
            game.playAfresh();
        }
    }
    Shortcut {
        sequence: "F11"
        onActivated: window.visibility = window.visibility === Window.FullScreen ? Window.Windowed : Window.FullScreen
    }
    PerspectiveView {
        objectName: "canvas"
        anchors.fill: parent
        level: window.level
        theme: Theme
        standalone: true
        focus: true
        Accessible.role: Accessible.Canvas
        Accessible.name: qsTr("Level")
    }
    GameOverlay {
        id: game
        anchors.fill: parent
        level: window.level
        alone: true
    }
    Caption {
        objectName: "player.failure"
        anchors.centerIn: parent
        width: parent.width - 80
        text: window.failure
        color: Theme.danger
        horizontalAlignment: Text.AlignHCenter
        wrapMode: Text.Wrap
        visible: text !== ""
    }
    // Once the view has its size.
    Timer {
        interval: 1
        running: true
        onTriggered: game.playAfresh()
    }
}
