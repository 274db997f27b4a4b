import QtQuick
import QtQuick.Layouts
import QtQuick.Templates as T
import Topple

// A modal dialog. Its children stack under its title.
T.Popup {
    id: sheet

    property alias title: heading.text
    default property alias rows: column.data

    // Enter and Esc. Neither closes it: that is for whoever binds `visible`.
    signal accepted
    signal dismissed

    parent: T.Overlay.overlay
    x: parent ? Math.round((parent.width - width) / 2) : 0
    y: parent ? Math.round((parent.height - height) * 0.4) : 0
    implicitWidth: 440
    implicitHeight: column.implicitHeight + topPadding + bottomPadding
    padding: 20
    modal: true
    focus: true
    closePolicy: T.Popup.NoAutoClose

    background: Card {
        color: Theme.panel
        radius: 10
    }
    T.Overlay.modal: Rectangle {
        color: Theme.light ? Qt.alpha(Theme.text, 0.3) : Qt.alpha(Theme.border, 0.65)
    }

    ColumnLayout {
        id: column
        width: sheet.availableWidth
        spacing: Metrics.margin
        focus: true
        Keys.onReturnPressed: sheet.accepted()
        Keys.onEnterPressed: sheet.accepted()
        Keys.onEscapePressed: sheet.dismissed()
        Accessible.role: Accessible.Dialog
        Accessible.name: sheet.title

        Caption {
            id: heading
            font.pixelSize: Metrics.fontSize + 3
            font.weight: Font.DemiBold
            Layout.fillWidth: true
        }
    }
}
