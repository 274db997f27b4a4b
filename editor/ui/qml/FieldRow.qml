import QtQuick
import QtQuick.Layouts
import QtQuick.Templates as T
import Topple

// One InspectorRow. A new kind of control is a Component here and a name in `controls`.
FocusScope {
    id: row

    required property InspectorModel inspector
    required property int index
    required property string editor
    required property string name
    required property string label
    required property string help
    required property string unit
    required property var texts
    required property string placeholder
    required property string icon
    required property string material
    required property string note
    required property string error
    required property bool on
    required property bool mixed
    readonly property bool wide: editor === "heading" || editor === "more"
    readonly property var controls: ({
            "heading": headingControl,
            "more": moreControl,
            "text": textControl,
            "vector": vectorControl,
            "flag": flagControl,
            "choice": choiceControl,
            "tags": tagsControl,
            "slider": sliderControl
        })

    signal done
    signal pickerWanted(Item anchor)

    function focusControl(): void {
        (control.item as Item).forceActiveFocus();
    }

    implicitHeight: control.height + (remark.visible ? remark.height + 3 : 0) + 4
    onDone: inspector.clearError(index)

    Caption {
        id: caption
        x: Metrics.margin
        width: Math.round(row.width * 0.39) - x
        height: Metrics.control
        text: row.label
        color: Theme.dimText
        fontSizeMode: Text.HorizontalFit
        minimumPixelSize: Metrics.smallFontSize - 1
        visible: !row.wide

        HoverHandler {
            id: hover
        }
        Tip {
            text: row.unit ? qsTr("%1 (%2): %3").arg(row.label).arg(row.unit).arg(row.help) : qsTr("%1: %2").arg(row.label).arg(row.help)
            visible: hover.hovered
        }
    }
    Loader {
        id: control
        x: row.wide ? 0 : caption.x + caption.width + 6
        width: row.wide ? row.width : row.width - x - Metrics.margin
        sourceComponent: row.controls[row.editor]
    }
    Caption {
        id: remark
        objectName: row.name + ".note"
        x: control.x
        y: control.height + 2
        width: control.width + Metrics.gap
        text: row.error || row.note
        color: row.error ? Theme.danger : Theme.accent
        font.pixelSize: Metrics.smallFontSize
        wrapMode: Text.Wrap
        visible: text !== ""
    }
    // qmllint disable unqualified
    Component {
        id: headingControl

        Item {
            implicitHeight: 34 + (row.index > 0 ? 4 : 0)

            Rectangle {
                anchors.fill: parent
                anchors.topMargin: row.index > 0 ? 4 : 0
                anchors.bottomMargin: 4
                color: Theme.raised

                RowLayout {
                    anchors.fill: parent
                    anchors.leftMargin: Metrics.margin
                    anchors.rightMargin: Metrics.margin
                    spacing: Metrics.gap

                    Icon {
                        name: row.icon
                    }
                    Caption {
                        text: row.label
                        font.weight: Font.Medium
                        Layout.fillWidth: true
                    }
                    Caption {
                        objectName: row.name
                        text: row.unit
                        color: Theme.dimText
                        font.pixelSize: Metrics.smallFontSize
                    }
                }
            }
        }
    }
    Component {
        id: moreControl

        T.AbstractButton {
            id: fold

            readonly property color ink: hovered || visualFocus ? Theme.text : Theme.faintText

            objectName: row.name
            implicitHeight: 20
            hoverEnabled: true
            focusPolicy: Qt.TabFocus
            Accessible.name: row.label
            onClicked: row.inspector.toggle(row.index)

            Icon {
                x: Metrics.margin - 4
                y: 2
                name: row.on ? "down" : "right"
                color: fold.ink
            }
            Caption {
                x: Metrics.margin + 14
                height: fold.height
                text: row.label
                color: fold.ink
                font.pixelSize: Metrics.smallFontSize
            }
        }
    }
    Component {
        id: textControl

        ValueBox {
            objectName: row.name
            value: row.texts[0] ?? ""
            placeholderText: row.placeholder
            refused: row.error !== ""
            suffix: row.unit
            Accessible.name: row.label
            onOffered: entry => row.inspector.setText(row.index, 0, entry)
            onDone: row.done()
        }
    }
    Component {
        id: vectorControl

        Row {
            spacing: 4

            ValueBox {
                objectName: row.name + ".x"
                value: row.texts[0] ?? ""
                placeholderText: row.placeholder
                refused: row.error !== ""
                suffix: "x"
                width: (control.width - 4) / 2
                Accessible.name: qsTr("%1 x").arg(row.label)
                onOffered: entry => row.inspector.setText(row.index, 0, entry)
                onDone: row.done()
            }
            ValueBox {
                objectName: row.name + ".y"
                value: row.texts[1] ?? ""
                placeholderText: row.placeholder
                refused: row.error !== ""
                suffix: "y"
                width: (control.width - 4) / 2
                Accessible.name: qsTr("%1 y").arg(row.label)
                onOffered: entry => row.inspector.setText(row.index, 1, entry)
                onDone: row.done()
            }
        }
    }
    Component {
        id: flagControl

        TickBox {
            objectName: row.name
            ticked: row.on
            mixed: row.mixed
            Accessible.name: row.label
            onClicked: row.inspector.toggle(row.index)
        }
    }
    Component {
        id: choiceControl

        ChoiceBox {
            objectName: row.name
            text: row.texts[0] ?? ""
            placeholder: row.placeholder
            material: row.material
            Accessible.name: row.label
            onClicked: row.pickerWanted(control)
        }
    }
    Component {
        id: tagsControl

        TagList {
            name: row.name
            label: row.label
            tags: row.texts
            onAddWanted: row.pickerWanted(control)
            onRemoveWanted: tag => row.inspector.removeTag(row.index, tag)
        }
    }
    Component {
        id: sliderControl

        RowLayout {
            spacing: Metrics.gap

            SlideBar {
                objectName: row.name + ".slider"
                to: 20
                stepSize: 0.1
                value: Number(row.texts[0])
                Accessible.name: row.label
                Layout.fillWidth: true
                onMoved: row.inspector.slide(row.index, value)
                onPressedChanged: if (!pressed)
                    row.inspector.endSlide()
            }
            ValueBox {
                objectName: row.name
                value: row.texts[0] ?? ""
                placeholderText: row.placeholder
                refused: row.error !== ""
                suffix: row.unit
                Layout.preferredWidth: 62
                Accessible.name: row.label
                onOffered: entry => row.inspector.setText(row.index, 0, entry)
                onDone: row.done()
            }
        }
    }
}
