import QtQuick
import QtQuick.Layouts
import Topple

// The settings of the trace that the canvas is showing.
Card {
    id: panel

    required property Tracer tracer

    signal done

    objectName: "trace"
    width: 290
    height: rows.implicitHeight + 2 * Metrics.margin
    color: Theme.panel
    visible: tracer.active
    onVisibleChanged: done()

    MouseArea {
        anchors.fill: parent
    }
    GridLayout {
        id: rows
        x: Metrics.margin
        y: Metrics.margin
        width: panel.width - 2 * Metrics.margin
        columns: 3
        columnSpacing: Metrics.gap
        rowSpacing: 6

        Caption {
            text: qsTr("Trace")
            font.weight: Font.DemiBold
            Layout.columnSpan: 3
        }
        Caption {
            id: thresholdLabel
            text: qsTr("Threshold")
            color: Theme.dimText
        }
        SlideBar {
            objectName: "trace.threshold.slider"
            from: 1
            to: 255
            stepSize: 1
            value: panel.tracer.threshold
            Accessible.name: thresholdLabel.text
            Layout.fillWidth: true
            onMoved: panel.tracer.threshold = Math.round(value)
        }
        ValueBox {
            objectName: "trace.threshold"
            value: panel.tracer.threshold
            Accessible.name: thresholdLabel.text
            Layout.preferredWidth: 54
            onOffered: text => refused = !panel.tracer.enter("threshold", text)
            onTextEdited: refused = false
            onDone: panel.done()
        }
        Caption {
            id: toleranceLabel
            text: qsTr("Tolerance")
            color: Theme.dimText
        }
        // Squared, for finer steps at the low end.
        SlideBar {
            objectName: "trace.tolerance.slider"
            to: 4
            stepSize: 0.05
            value: Math.sqrt(panel.tracer.tolerance)
            Accessible.name: toleranceLabel.text
            Layout.fillWidth: true
            onMoved: panel.tracer.tolerance = value * value
        }
        ValueBox {
            objectName: "trace.tolerance"
            value: panel.tracer.tolerance
            Accessible.name: toleranceLabel.text
            Layout.preferredWidth: 54
            onOffered: text => refused = !panel.tracer.enter("tolerance", text)
            onTextEdited: refused = false
            onDone: panel.done()
        }
        Caption {
            id: leastLabel
            text: qsTr("Least island or hole (px²)")
            color: Theme.dimText
            Layout.columnSpan: 2
        }
        ValueBox {
            objectName: "trace.leastArea"
            value: panel.tracer.leastArea
            Accessible.name: leastLabel.text
            Layout.preferredWidth: 54
            onOffered: text => refused = !panel.tracer.enter("leastArea", text)
            onTextEdited: refused = false
            onDone: panel.done()
        }
        Caption {
            id: mostLabel
            text: qsTr("Most vertices")
            color: Theme.dimText
            Layout.columnSpan: 2
        }
        ValueBox {
            objectName: "trace.mostVertices"
            value: panel.tracer.mostVertices > 0 ? panel.tracer.mostVertices : ""
            placeholderText: qsTr("any")
            Accessible.name: mostLabel.text
            Layout.preferredWidth: 54
            onOffered: text => refused = !panel.tracer.enter("mostVertices", text)
            onTextEdited: refused = false
            onDone: panel.done()
        }
        Caption {
            objectName: "trace.counts"
            text: panel.tracer.counts
            visible: text !== ""
            lineHeight: 1.15
            Layout.columnSpan: 3
            Layout.fillWidth: true
        }
        Caption {
            objectName: "trace.note"
            text: panel.tracer.note
            color: panel.tracer.acceptable ? Theme.dimText : Theme.danger
            font.pixelSize: Metrics.smallFontSize
            wrapMode: Text.Wrap
            visible: text !== ""
            Layout.columnSpan: 3
            Layout.fillWidth: true
        }
        Row {
            spacing: Metrics.gap
            Layout.columnSpan: 3
            Layout.alignment: Qt.AlignRight
            Layout.topMargin: 4

            PushButton {
                objectName: "trace.cancel"
                text: qsTr("Cancel")
                onClicked: panel.tracer.cancel()
            }
            PushButton {
                objectName: "trace.accept"
                text: qsTr("Accept")
                highlighted: true
                enabled: panel.tracer.acceptable
                onClicked: panel.tracer.accept()
            }
        }
    }
}
