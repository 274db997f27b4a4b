import QtQuick
import QtQuick.Layouts
import Topple

Sheet {
    id: sheet

    required property Workspace workspace

    title: qsTr("About Topple")
    onAccepted: close()
    onClosed: destroy()
    onDismissed: close()

    RowLayout {
        spacing: 18

        Icon {
            name: "topple"
            size: 56
        }
        Caption {
            objectName: "about.text"
            text: qsTr("An editor and sandbox for 2D physics levels, with its own engine.\n\nVersion %1, on Qt %2.").arg(Installation.version).arg(Installation.qtVersion)
            color: Theme.dimText
            wrapMode: Text.Wrap
            Layout.fillWidth: true
        }
    }
    PushButton {
        text: qsTr("Close")
        highlighted: true
        Layout.alignment: Qt.AlignRight
        onClicked: sheet.close()
    }
}
