import QtQuick
import QtQuick.Layouts
import QtQuick.Templates as T
import Topple

T.ApplicationWindow {
    id: window

    required property Workspace workspace
    readonly property OpenLevel level: workspace.level

    width: Math.min(1440, Screen.desktopAvailableWidth)
    height: Math.min(860, Screen.desktopAvailableHeight)
    minimumWidth: 960
    minimumHeight: 540
    visible: true
    color: Theme.canvas
    title: qsTr("%1 – Topple").arg(level.name + (level.modified ? "*" : ""))
    onClosing: close => {
        stage.takeFocus();
        close.accepted = workspace.mayClose();
    }

    header: TopBar {
        workspace: window.workspace
    }
    footer: StatusBar {
        workspace: window.workspace
    }

    Connections {
        target: window.workspace

        function onCommandStarting(): void {
            stage.takeFocus();
        }

        function onRenameRequested(): void {
            inspector.focusName();
        }

        function onFinished(): void {
            window.close();
        }
    }
    Repeater {
        model: window.workspace.commands

        Item {
            id: binding

            required property Command modelData

            Shortcut {
                sequences: binding.modelData.shortcuts
                onActivated: binding.modelData.trigger()
            }
        }
    }
    RowLayout {
        anchors.fill: parent
        spacing: 0
        // Esc and Space reach the canvas from any panel that has no use for them.
        Keys.forwardTo: [stage.canvas]

        ToolStrip {
            workspace: window.workspace
            Layout.fillHeight: true
        }
        Splitter {
            Layout.fillWidth: true
            Layout.fillHeight: true

            Outliner {
                workspace: window.workspace
                T.SplitView.preferredWidth: 232
                T.SplitView.minimumWidth: 170
            }
            Splitter {
                orientation: Qt.Vertical
                T.SplitView.fillWidth: true
                T.SplitView.minimumWidth: 300

                Stage {
                    id: stage
                    workspace: window.workspace
                    T.SplitView.fillHeight: true
                    T.SplitView.minimumHeight: 160
                }
                BottomDock {
                    workspace: window.workspace
                    T.SplitView.preferredHeight: 220
                    T.SplitView.minimumHeight: open ? 110 : barHeight
                    T.SplitView.maximumHeight: open ? Infinity : barHeight
                }
            }
            Inspector {
                id: inspector
                level: window.level
                onDone: stage.takeFocus()
                T.SplitView.preferredWidth: 308
                T.SplitView.minimumWidth: 270
            }
        }
    }
    FileSheet {
        files: window.workspace.files
    }
    PromptSheet {
        prompt: window.workspace.prompt
    }
}
