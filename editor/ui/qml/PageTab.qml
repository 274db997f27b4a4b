import QtQuick
import QtQuick.Layouts
import QtQuick.Templates as T
import Topple

T.AbstractButton {
    id: tab

    property string iconName
    property int count: 0
    property bool current: false
    property color ground: Theme.panel

    implicitWidth: Math.ceil(implicitContentWidth) + leftPadding + rightPadding
    implicitHeight: 30
    horizontalPadding: Metrics.margin
    hoverEnabled: true
    focusPolicy: Qt.TabFocus
    Accessible.role: Accessible.PageTab
    Accessible.name: text
    Accessible.selected: current

    contentItem: RowLayout {
        spacing: 6

        Icon {
            name: tab.iconName
            color: tab.current ? Theme.accent : Theme.dimText
            visible: name !== ""
        }
        Caption {
            text: tab.text
            color: tab.current || tab.hovered ? Theme.text : Theme.dimText
            elide: Text.ElideMiddle
            Layout.fillWidth: true
        }
        Rectangle {
            implicitWidth: 11 + 7 * String(tab.count).length
            implicitHeight: 16
            radius: 8
            color: Theme.accent
            visible: tab.count > 0

            Caption {
                objectName: tab.objectName + ".count"
                anchors.centerIn: parent
                text: tab.count
                color: Theme.accentText
                font.pixelSize: Metrics.smallFontSize - 1
                font.weight: Font.DemiBold
            }
        }
    }
    background: Rectangle {
        color: tab.current ? tab.ground : "transparent"
        border.color: Theme.accent
        border.width: tab.visualFocus ? 1 : 0

        Rule {
            width: parent.width
            height: 2
            color: Theme.accent
            visible: tab.current
        }
    }
}
