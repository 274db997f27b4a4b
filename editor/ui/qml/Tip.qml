import QtQuick
import QtQuick.Templates as T
import Topple

T.ToolTip {
    id: tip

    // Beside the parent instead of below it.
    property bool beside: false

    x: parent ? (beside ? parent.width + Metrics.gap : Math.round((parent.width - width) / 2)) : 0
    y: parent ? (beside ? Math.round((parent.height - height) / 2) : parent.height + 6) : 0
    implicitWidth: Math.min(Math.ceil(implicitContentWidth), 280) + leftPadding + rightPadding
    implicitHeight: implicitContentHeight + topPadding + bottomPadding
    margins: 6
    padding: 6
    horizontalPadding: Metrics.gap
    delay: 600
    closePolicy: T.Popup.NoAutoClose

    contentItem: Caption {
        text: tip.text
        wrapMode: Text.Wrap
        elide: Text.ElideNone
        font.pixelSize: Metrics.smallFontSize
    }
    background: Card {
    }
}
