import QtQuick
import QtQuick.Layouts
import QtQuick.Templates as T
import Topple

T.MenuItem {
    id: row

    property string keys
    property color keysColor: Theme.dimText
    // The menu that it comes from, where it is shown outside that.
    property string place
    property string iconName
    property color iconColor: Theme.dimText
    property bool startsGroup: false

    implicitWidth: 100
    implicitHeight: 28 + topInset
    topInset: startsGroup ? 9 : 0
    topPadding: topInset
    horizontalPadding: Metrics.gap
    hoverEnabled: true
    Accessible.name: text

    contentItem: RowLayout {
        spacing: Metrics.gap
        opacity: row.enabled ? 1 : 0.4

        Icon {
            name: row.iconName
            color: row.iconColor
            Layout.preferredWidth: size
        }
        Caption {
            text: row.text
            Layout.fillWidth: row.place === ""
        }
        Caption {
            text: row.place
            color: Theme.faintText
            font.pixelSize: Metrics.smallFontSize
            visible: row.place !== ""
            Layout.fillWidth: true
        }
        Caption {
            text: row.keys
            color: row.keysColor
            font.pixelSize: Metrics.smallFontSize
        }
        Icon {
            name: row.subMenu ? "right" : ""
            visible: name !== ""
        }
    }
    background: Rectangle {
        radius: Metrics.radius - 1
        color: Theme.hover
        opacity: row.enabled ? 1 : 0.4
        visible: row.highlighted
    }

    Rule {
        y: 4
        width: row.width
        color: Theme.outline
        visible: row.startsGroup
    }
}
