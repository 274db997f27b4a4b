import QtQuick
import Topple

Image {
    property string name
    property color color: Theme.dimText
    property int size: 16

    source: name ? "image://icon/" + name + "/" + String(color).slice(1) : ""
    sourceSize.width: size
    sourceSize.height: size
    width: size
    height: size
}
