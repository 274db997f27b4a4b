import QtQuick
import QtQuick.Layouts
import QtQuick.Templates as T
import Topple

T.MenuItem {
    id: row

    property string keys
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
            Layout.fillWidth: true
        }
        Caption {
            text: row.keys
            color: Theme.dimText
            font.pixelSize: Metrics.smallFontSize
        }
    }
    background: Rectangle {
        radius: Metrics.radius - 1
        color: Theme.hover
        visible: row.highlighted && row.enabled
    }

    Rule {
        y: 4
        width: row.width
        color: Theme.outline
        visible: row.startsGroup
    }
}
