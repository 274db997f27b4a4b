import QtQuick
import QtQuick.Templates as T
import Topple

T.SplitView {
    handle: Rule {
        id: handle
        color: T.SplitHandle.hovered || T.SplitHandle.pressed ? Theme.accent : Theme.border
        containmentMask: reach

        // A line one pixel wide is hard to hit.
        Item {
            id: reach
            x: -3
            y: -3
            width: handle.width + 6
            height: handle.height + 6
        }
    }
}
