import QtQuick
import QtQuick.Layouts
import Topple

// One row of the outliner. The properties that it requires are those of OutlinerRow.
Item {
    id: row

    required property int index
    required property bool heading
    required property string kind
    required property string label
    required property string detail
    required property string iconName
    required property string material
    required property string tint
    required property int depth
    required property bool folds
    required property bool open
    required property bool selected
    required property bool current
    required property bool hidden
    required property bool locked
    required property bool prefab
    required property bool usable
    property int inset
    property bool focused
    readonly property bool listedLayer: kind === "layer" && !heading

    signal foldToggled
    signal hiddenToggled
    signal lockedToggled
    signal usersRequested

    objectName: "outliner." + kind + (heading ? "" : "." + label)
    Accessible.role: Accessible.TreeItem
    Accessible.name: label
    Accessible.description: detail
    Accessible.selected: selected

    HoverHandler {
        id: hover
    }
    Rectangle {
        anchors.fill: parent
        anchors.leftMargin: 4
        anchors.rightMargin: 4
        anchors.bottomMargin: 1
        radius: Metrics.radius - 1
        color: row.selected ? Qt.alpha(Theme.accent, 0.24) : hover.hovered ? Theme.raised : "transparent"
        border.color: Qt.alpha(Theme.accent, 0.6)
        border.width: row.focused ? 1 : 0
    }
    MouseArea {
        objectName: row.objectName + ".fold"
        x: row.inset - 2
        width: 18
        height: row.height
        visible: row.folds
        onPressed: row.foldToggled()

        Icon {
            anchors.centerIn: parent
            name: row.open ? "down" : "right"
            size: 14
        }
    }
    RowLayout {
        anchors.fill: parent
        anchors.leftMargin: row.inset + 16
        anchors.rightMargin: 12
        spacing: 6

        Icon {
            name: row.iconName
            color: row.tint ? row.tint : row.material ? Theme.material(row.material) : row.current || row.prefab ? Theme.accent : row.kind === "joint" && !row.heading ? Theme.joint : Theme.dimText
            opacity: row.hidden ? 0.4 : 1
        }
        Caption {
            text: row.label
            color: row.hidden ? Theme.faintText : row.current || row.prefab ? Theme.accent : row.heading ? Theme.dimText : Theme.text
            font.weight: row.depth === 0 ? Font.DemiBold : Font.Normal
            Layout.fillWidth: true
        }
        Caption {
            objectName: row.objectName + ".detail"
            text: row.detail
            color: row.selected ? Theme.dimText : Theme.faintText
            font.pixelSize: Metrics.smallFontSize - 1
            visible: text !== ""
            Layout.maximumWidth: row.width / 3
        }
        Loader {
            active: row.listedLayer || row.usable
            visible: active
            Layout.rightMargin: -4

            // qmllint disable unqualified
            sourceComponent: Row {
                IconButton {
                    objectName: row.objectName + ".users"
                    text: qsTr("Select what uses it")
                    iconName: "users"
                    iconSize: 14
                    focusPolicy: Qt.NoFocus
                    visible: row.usable
                    opacity: hover.hovered || row.selected ? 1 : 0
                    onClicked: row.usersRequested()
                }
                IconButton {
                    objectName: row.objectName + ".lock"
                    text: row.locked ? qsTr("Unlock") : qsTr("Lock")
                    iconName: row.locked ? "layer-locked" : "layer-unlocked"
                    iconColor: row.locked || hovered ? Theme.text : Theme.faintText
                    iconSize: 14
                    focusPolicy: Qt.NoFocus
                    visible: row.listedLayer
                    onClicked: row.lockedToggled()
                }
                IconButton {
                    objectName: row.objectName + ".eye"
                    text: row.hidden ? qsTr("Show") : qsTr("Hide")
                    iconName: row.hidden ? "layer-hidden" : "layer-shown"
                    iconSize: 14
                    focusPolicy: Qt.NoFocus
                    visible: row.listedLayer
                    onClicked: row.hiddenToggled()
                }
            }
        }
    }
}
