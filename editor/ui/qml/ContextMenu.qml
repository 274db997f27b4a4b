import QtQuick
import Topple

// A menu of those commands among `names` that apply now. See Menus::context.
CommandMenu {
    required property Workspace workspace
    property var names: []

    // At a point of its parent.
    function openAt(x: real, y: real): void {
        rows = Menus.context(workspace, names);
        if (rows.length > 0)
            popup(x, y);
    }
}
