import QtQuick
import Topple

// Offers the types for a new property; or those, Rename and Remove for one that exists.
PopupMenu {
    id: popup

    required property InspectorModel inspector
    property int row: -1
    property bool exists: false

    signal renameWanted(int index)

    function openFor(index: int, anchor: Item, isProperty: bool): void {
        row = index;
        exists = isProperty;
        const corner = anchor.mapToItem(parent, anchor.width, anchor.height + 3);
        x = corner.x - width;
        y = corner.y;
        open();
    }

    implicitWidth: 190

    // qmllint disable unqualified
    Repeater {
        id: entries

        readonly property var types: popup.inspector.propertyTypes()

        model: popup.exists ? [...types, qsTr("Rename"), qsTr("Remove")] : [...types]

        MenuRow {
            required property int index
            required property string modelData

            objectName: "property." + modelData
            text: popup.exists && index < entries.types.length ? qsTr("Change to %1").arg(modelData) : modelData
            startsGroup: index === entries.types.length
            onTriggered: {
                // First, so that the focus can go to a name.
                popup.dismiss();
                if (index < entries.types.length)
                    popup.inspector.setPropertyType(popup.row, index);
                else if (startsGroup)
                    popup.renameWanted(popup.row);
                else
                    popup.inspector.removeProperty(popup.row);
            }
        }
    }
}
