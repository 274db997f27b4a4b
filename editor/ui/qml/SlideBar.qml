import QtQuick
import QtQuick.Templates as T
import Topple

T.Slider {
    id: slider

    implicitWidth: 100
    implicitHeight: Metrics.control
    focusPolicy: Qt.TabFocus

    background: Rectangle {
        y: (slider.height - height) / 2
        height: 4
        radius: 2
        color: Theme.field

        Rectangle {
            width: slider.visualPosition * parent.width
            height: parent.height
            radius: 2
            color: Theme.accent
        }
    }
    handle: Rectangle {
        x: slider.visualPosition * (slider.width - width)
        y: (slider.height - height) / 2
        width: 14
        height: 14
        radius: 7
        color: slider.pressed || slider.visualFocus ? Theme.accent : Theme.text
    }
}
