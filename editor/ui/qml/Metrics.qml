pragma Singleton
import QtQuick

// Sizes in device-independent pixels. Colours are in Theme.
QtObject {
    readonly property int gap: 8
    readonly property int margin: 12
    readonly property int radius: 5
    readonly property int control: 26
    readonly property int bar: 40
    readonly property int fontSize: 13
    readonly property int smallFontSize: 12

    // How many steps a key press or a pixel of scrubbing is worth.
    function pace(modifiers: int): real {
        return modifiers & Qt.ShiftModifier ? 10 : modifiers & Qt.ControlModifier ? 0.1 : 1;
    }
}
