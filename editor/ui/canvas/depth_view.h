#pragma once

#include "depth_editor.h"
#include "level_view.h"

namespace topple {

/// The XZ view. It hands its input to a DepthEditor, and leaves words to QML.
class DepthView : public topple::LevelView {
    Q_OBJECT
    QML_ELEMENT
    /// The text, box, selected and fixed of each layer's label.
    Q_PROPERTY(QVariantList lanes MEMBER lanes_ NOTIFY lanesChanged)
    /// The text and y of each ruled depth.
    Q_PROPERTY(QVariantList rules MEMBER rules_ NOTIFY rulesChanged)
    /// The depth that a drag has reached, and its scale in perspective; or else empty.
    Q_PROPERTY(QString readout MEMBER readout_ NOTIFY readoutChanged)

public:
    explicit DepthView(QQuickItem* parent = nullptr);

    const DepthEditor& editor() const { return editor_; }

signals:
    void lanesChanged();
    void rulesChanged();
    void readoutChanged();

protected:
    void draw(Workbench& bench, const Look& look, DrawList& beneath, DrawList& overlay) override;
    const ScenePicture& picture() const override { return editor_.picture(); }
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void mouseUngrabEvent() override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void send(void (DepthEditor::*handler)(Workbench&, const Pointer&), const QMouseEvent& event);
    void updateWords(const Workbench& bench);

    DepthEditor editor_;
    QVariantList lanes_;
    QVariantList rules_;
    QString readout_;
    double lastX_ = 0;
};

} // namespace topple
