import QtQuick
import QtQuick.Layouts
import Topple

Rectangle {
    id: bar

    required property Workspace workspace
    property string notice

    implicitHeight: 28
    color: Theme.chrome

    Connections {
        target: bar.workspace

        function onNoticed(text: string): void {
            bar.notice = text;
            noticeTimer.restart();
        }
    }
    Timer {
        id: noticeTimer
        interval: 3000
    }
    RowLayout {
        anchors.fill: parent
        anchors.leftMargin: Metrics.margin
        anchors.rightMargin: Metrics.margin
        spacing: Metrics.margin

        Caption {
            objectName: "status"
            text: noticeTimer.running ? bar.notice : bar.workspace.welcoming ? "" : bar.workspace.level.hint
            color: noticeTimer.running ? Theme.playing : Theme.dimText
            font.pixelSize: Metrics.smallFontSize
            Layout.fillWidth: true
        }
        Caption {
            objectName: "pointer"
            text: bar.workspace.level.pointerText
            color: Theme.dimText
            font.pixelSize: Metrics.smallFontSize
        }
        Caption {
            objectName: "zoom"
            text: bar.workspace.level.zoomText
            visible: !bar.workspace.welcoming
            font.pixelSize: Metrics.smallFontSize
            horizontalAlignment: Text.AlignRight
            Layout.preferredWidth: 44
        }
    }
    Rule {
        width: parent.width
    }
}
