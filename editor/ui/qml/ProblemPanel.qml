import QtQuick
import Topple

DockPanel {
    id: panel

    readonly property ProblemList problems: level.problems

    EmptyNote {
        anchors.topMargin: Metrics.margin
        text: qsTr("Nothing is wrong with this level.")
        visible: list.count === 0
    }
    FindingList {
        id: list
        objectName: "problems"
        rowName: "problem"
        anchors.fill: parent
        model: panel.problems
        Accessible.name: qsTr("Problems")
        onActivated: row => panel.problems.activate(row)
    }
}
