import QtQuick
import Topple

Rectangle {
    implicitWidth: 1
    implicitHeight: 1
    color: Theme.border
}
