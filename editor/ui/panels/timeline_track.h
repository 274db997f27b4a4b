#pragma once

#include "open_level.h"

#include <QPointer>
#include <QQuickPaintedItem>

namespace topple {

/// A run's steps laid out from left to right. It paints the events' marks, and says where all else goes.
class TimelineTrack : public QQuickPaintedItem {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(topple::OpenLevel* level MEMBER level_ WRITE setLevel NOTIFY moved REQUIRED)
    Q_PROPERTY(QColor color MEMBER color_ NOTIFY marksChanged)
    Q_PROPERTY(double nowX READ nowX NOTIFY moved)
    Q_PROPERTY(double endX READ endX NOTIFY moved)
    Q_PROPERTY(QString speedText READ speedText NOTIFY moved)
    Q_PROPERTY(QVariantList ticks READ ticks NOTIFY scaleOfTimeChanged)

public:
    explicit TimelineTrack(QQuickItem* parent = nullptr);

    void setLevel(OpenLevel* level);
    double nowX() const;
    double endX() const;
    QString speedText() const;
    /// The x and text of each round time.
    QVariantList ticks() const;

    /// Goes to the step at `x`; or, with `toMark`, to an event that is close by.
    Q_INVOKABLE void seekAt(double x, bool toMark);
    /// Stays within the run.
    Q_INVOKABLE void seekBy(double steps);
    /// The time at `x`, and the events that a click there would go to.
    Q_INVOKABLE QString describe(double x) const;

    void paint(QPainter* painter) override;

signals:
    void moved();
    void marksChanged();
    void scaleOfTimeChanged();

private:
    const Playback& playback() const { return level_->bench().playback; }
    void follow();
    void seek(std::uint64_t step);
    double xOf(std::uint64_t step) const;
    std::uint64_t stepAt(double x) const;
    std::uint64_t markOrStepAt(double x) const;

    QPointer<OpenLevel> level_;
    QColor color_;
    double stepRate_ = 60;
    double seconds_ = 10; ///< From one side to the other.
    std::optional<std::uint64_t> revision_;
};

} // namespace topple
