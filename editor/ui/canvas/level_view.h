#pragma once

#include "open_level.h"
#include "scene_picture.h"
#include "theme.h"

#include <QPointer>
#include <QQuickItem>

namespace topple {

/// An item that draws a level whenever it changes, and costs nothing while hidden.
class LevelView : public QQuickItem {
    Q_OBJECT
    QML_ANONYMOUS
    Q_PROPERTY(topple::OpenLevel* level READ level WRITE setLevel NOTIFY levelChanged REQUIRED)
    Q_PROPERTY(topple::Theme* theme MEMBER theme_ WRITE setTheme REQUIRED)

public:
    explicit LevelView(QQuickItem* parent);

    OpenLevel* level() const { return level_; }
    void setLevel(OpenLevel* level);
    void setTheme(Theme* theme);

signals:
    void levelChanged();

protected:
    /// Brings the picture up to date, and fills the lists, which are empty, that go beneath and over it.
    virtual void draw(Workbench& bench, const Look& look, DrawList& beneath, DrawList& overlay) = 0;
    virtual const ScenePicture& picture() const = 0;
    Vec2 viewport() const { return {width(), height()}; }

    void updatePolish() override;
    QSGNode* updatePaintNode(QSGNode* old, UpdatePaintNodeData*) override;

private:
    void redraw();

    QPointer<OpenLevel> level_;
    Theme* theme_ = nullptr;
    DrawList beneath_;
    DrawList overlay_;
};

} // namespace topple
