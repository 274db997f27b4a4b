import QtQuick
import Topple

// The ground of anything that floats.
Rectangle {
    color: Theme.raised
    border.color: Theme.outline
    radius: Metrics.radius + 1
}
