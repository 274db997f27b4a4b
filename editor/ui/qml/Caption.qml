import QtQuick
import Topple

// All text goes through this, so that what users type is never taken for markup.
Text {
    color: Theme.text
    font.family: Theme.fontFamily
    font.pixelSize: Metrics.fontSize
    textFormat: Text.PlainText
    elide: Text.ElideRight
    verticalAlignment: Text.AlignVCenter
    renderType: Text.NativeRendering
}
