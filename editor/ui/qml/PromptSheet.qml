import QtQuick
import QtQuick.Layouts
import Topple

Sheet {
    id: sheet

    required property Prompt prompt

    objectName: "prompt"
    z: 1
    title: prompt.title
    visible: prompt.open
    onDismissed: prompt.answer(-1)
    onAccepted: prompt.answer(prompt.usual)

    Caption {
        objectName: "prompt.text"
        text: sheet.prompt.text
        color: Theme.dimText
        wrapMode: Text.Wrap
        lineHeight: 1.15
        maximumLineCount: 20
        Layout.fillWidth: true
    }
    Row {
        spacing: Metrics.gap
        Layout.alignment: Qt.AlignRight
        Layout.topMargin: Metrics.gap

        // qmllint disable unqualified
        Repeater {
            model: sheet.prompt.answers

            PushButton {
                required property int index
                required property string modelData

                objectName: "prompt." + modelData
                text: modelData
                highlighted: index === sheet.prompt.usual
                focusPolicy: Qt.TabFocus
                onClicked: sheet.prompt.answer(index)
            }
        }
    }
}
