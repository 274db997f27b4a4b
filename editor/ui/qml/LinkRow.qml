import QtQuick
import QtQuick.Layouts
import QtQuick.Templates as T
import Topple

// A button as wide as its list, with a second, fainter text on the right.
T.AbstractButton {
    id: row

    property string iconName
    property string detail

    implicitHeight: 32
    horizontalPadding: Metrics.gap
    hoverEnabled: true
    focusPolicy: Qt.TabFocus
    Accessible.role: Accessible.Button
    Accessible.name: text
    Accessible.description: detail
    Keys.onReturnPressed: clicked()

    contentItem: RowLayout {
        spacing: 10

        Icon {
            name: row.iconName
            color: Theme.accent
        }
        Caption {
            text: row.text
            Layout.maximumWidth: 200
        }
        Caption {
            text: row.detail
            color: Theme.faintText
            font.pixelSize: Metrics.smallFontSize
            elide: Text.ElideLeft
            horizontalAlignment: Text.AlignRight
            Layout.fillWidth: true
        }
    }
    background: Rectangle {
        radius: Metrics.radius
        color: Theme.hover
        visible: row.hovered || row.visualFocus
        border.color: Theme.accent
        border.width: row.visualFocus ? 1 : 0
    }
}
