import QtQuick
import Topple

// What a list says while it has no rows.
Caption {
    anchors.fill: parent
    anchors.margins: Metrics.margin
    anchors.topMargin: 4
    color: Theme.faintText
    wrapMode: Text.Wrap
    verticalAlignment: Text.AlignTop
    lineHeight: 1.15
}
