import QtQuick
import QtQuick.Layouts
import QtQuick.Templates as T
import Topple

T.ApplicationWindow {
    id: window

    required property Workspace workspace
    readonly property OpenLevel level: workspace.level
    readonly property Preferences preferences: workspace.preferences
    readonly property bool welcoming: workspace.welcoming

    function takeFocus(): void {
        if (welcoming)
            welcome.forceActiveFocus();
        else
            stage.takeFocus();
    }

    width: Math.min(preferences.size("window/width", 1440), Screen.desktopAvailableWidth)
    height: Math.min(preferences.size("window/height", 860), Screen.desktopAvailableHeight)
    minimumWidth: 960
    minimumHeight: 540
    color: Theme.canvas
    title: welcoming ? qsTr("Topple") : qsTr("%1 – Topple").arg(workspace.tab.name + (workspace.tab.modified ? "*" : ""))
    onWelcomingChanged: if (!workspace.prompt.open)
        takeFocus()
    onClosing: close => {
        takeFocus();
        preferences.set("window/maximized", visibility === Window.Maximized);
        if (visibility === Window.Windowed) {
            preferences.set("window/width", width);
            preferences.set("window/height", height);
        }
        close.accepted = workspace.mayClose();
    }
    Component.onCompleted: takeFocus()

    header: TopBar {
        workspace: window.workspace
    }
    footer: StatusBar {
        workspace: window.workspace
    }

    Binding {
        target: Theme
        property: "light"
        value: window.preferences.lightTheme
    }
    Connections {
        target: window.workspace

        function onCommandStarting(): void {
            window.takeFocus();
        }

        function onRenameRequested(): void {
            inspector.focusName();
        }

        // It destroys itself when it closes.
        function onSheetRequested(file: string): void {
            const wired = {
                "workspace": window.workspace
            };
            const sheet = Qt.createComponent(file).createObject(window.contentItem, wired) as T.Popup;
            sheet.open();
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
    LevelTabs {
        id: tabs
        width: parent.width
        workspace: window.workspace
    }
    Loader {
        id: welcome
        anchors.fill: body
        active: window.welcoming
        visible: active

        // qmllint disable unqualified
        sourceComponent: WelcomePage {
            workspace: window.workspace
            focus: true
        }
    }
    RowLayout {
        id: body
        anchors.fill: parent
        anchors.topMargin: tabs.visible ? tabs.height : 0
        spacing: 0
        visible: !window.welcoming
        // Esc and Space reach the canvas from any panel that has no use for them.
        Keys.forwardTo: [stage.canvas]

        ToolStrip {
            workspace: window.workspace
            Layout.fillHeight: true
        }
        Splitter {
            Layout.fillWidth: true
            Layout.fillHeight: true
            onResizingChanged: {
                window.preferences.set("layout/outliner", Math.round(outliner.width));
                window.preferences.set("layout/inspector", Math.round(inspector.width));
            }

            Outliner {
                id: outliner
                workspace: window.workspace
                T.SplitView.preferredWidth: window.preferences.size("layout/outliner", 232)
                T.SplitView.minimumWidth: 170
            }
            Splitter {
                orientation: Qt.Vertical
                T.SplitView.fillWidth: true
                T.SplitView.minimumWidth: 300
                onResizingChanged: if (dock.open)
                    window.preferences.set("layout/dock", Math.round(dock.height))

                Stage {
                    id: stage
                    workspace: window.workspace
                    T.SplitView.fillHeight: true
                    T.SplitView.minimumHeight: 160
                }
                DepthViews {
                    level: window.level
                    visible: window.workspace.command("view.three").checked
                    T.SplitView.preferredHeight: Math.round(0.45 * (body.height - dock.height))
                    T.SplitView.minimumHeight: 90
                }
                BottomDock {
                    id: dock
                    workspace: window.workspace
                    T.SplitView.preferredHeight: window.preferences.size("layout/dock", 221)
                    T.SplitView.minimumHeight: open ? 110 : barHeight
                    T.SplitView.maximumHeight: open ? Infinity : barHeight
                }
            }
            Inspector {
                id: inspector
                level: window.level
                onDone: stage.takeFocus()
                T.SplitView.preferredWidth: window.preferences.size("layout/inspector", 308)
                T.SplitView.minimumWidth: 270
            }
        }
    }
    TaskStrip {
        anchors.horizontalCenter: parent.horizontalCenter
        y: 90
        task: window.workspace.opening
    }
    TaskStrip {
        anchors.horizontalCenter: parent.horizontalCenter
        y: 140
        task: window.workspace.level.settling
    }
    // Nothing may change a level while it is being written.
    T.Popup {
        x: Math.round((window.width - width) / 2)
        y: 90
        implicitWidth: saving.implicitWidth
        implicitHeight: saving.implicitHeight
        modal: true
        dim: false
        focus: true
        closePolicy: T.Popup.NoAutoClose
        visible: window.workspace.saving.busy

        TaskStrip {
            id: saving
            task: window.workspace.saving
            cancellable: false
        }
    }
    FileSheet {
        files: window.workspace.files
    }
    PromptSheet {
        prompt: window.workspace.prompt
    }
}
