import QtQuick
import QtQuick.Layouts
import QtQuick.Templates as T
import Topple

// Shows the present choice. Whoever handles `clicked` offers the others.
T.AbstractButton {
    id: box

    property string placeholder
    property string material
    // A colour to show instead of the one that goes with that name.
    property string swatch

    implicitHeight: Metrics.control
    leftPadding: 7
    rightPadding: 4
    hoverEnabled: true
    focusPolicy: Qt.TabFocus
    Accessible.role: Accessible.ComboBox
    Accessible.description: text
    Keys.onReturnPressed: clicked()
    Keys.onDownPressed: clicked()

    contentItem: RowLayout {
        spacing: 6

        Icon {
            name: "material"
            color: box.swatch ? "#" + box.swatch.slice(3) : Theme.material(box.material)
            visible: box.material !== ""
        }
        Caption {
            text: box.text || box.placeholder
            color: box.text ? Theme.text : Theme.faintText
            Layout.fillWidth: true
        }
        Icon {
            name: "down"
        }
    }
    background: Well {
        focused: box.visualFocus
        hovered: box.hovered
    }
}
