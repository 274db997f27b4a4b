import QtQuick
import Topple

Caption {
    required property FieldRow row

    objectName: row.name
    text: row.text
    leftPadding: 7
    topPadding: 5
    bottomPadding: 2
}
