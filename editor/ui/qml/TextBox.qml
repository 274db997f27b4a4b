import QtQuick
import QtQuick.Templates as T
import Topple

T.TextField {
    id: box

    property string suffix
    property bool refused: false

    implicitWidth: 60
    implicitHeight: Metrics.control
    leftPadding: 7
    rightPadding: suffix ? unit.implicitWidth + 10 : 4
    color: Theme.text
    selectionColor: Theme.accent
    selectedTextColor: Theme.accentText
    font.family: Theme.fontFamily
    font.pixelSize: Metrics.fontSize
    renderType: Text.NativeRendering
    verticalAlignment: TextInput.AlignVCenter
    selectByMouse: true
    hoverEnabled: true

    background: Well {
        focused: box.activeFocus
        hovered: box.hovered
        refused: box.refused
    }

    Caption {
        x: box.leftPadding
        width: box.width - box.leftPadding - box.rightPadding
        height: box.height
        text: box.placeholderText
        color: Theme.faintText
        visible: box.length === 0
    }
    Caption {
        id: unit
        x: box.width - width - 6
        height: box.height
        text: box.suffix
        color: Theme.faintText
        font.pixelSize: Metrics.smallFontSize - 1
    }
}
