import QtQuick
import QtQuick.Layouts
import Topple

// A figure or a heading in a row of a table. With no `span`, it takes what is left.
Caption {
    property int span: 0

    color: Theme.dimText
    font.pixelSize: Metrics.smallFontSize
    horizontalAlignment: span > 0 ? Text.AlignRight : Text.AlignLeft
    Layout.preferredWidth: span
    Layout.fillWidth: span === 0
}
