#pragma once

#include "task.h"

#include <topple/math.h>
#include <topple/scene_list.h>

namespace topple {

class OpenLevel;

/// Traces one image at a time: its settings, a preview on the canvas, and the edit that accepting makes.
class Tracer : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("An open level has one")
    Q_PROPERTY(topple::Task* task READ task CONSTANT)
    Q_PROPERTY(bool active READ active NOTIFY changed)
    Q_PROPERTY(int threshold READ threshold WRITE setThreshold NOTIFY changed)
    Q_PROPERTY(double tolerance READ tolerance WRITE setTolerance NOTIFY changed)
    Q_PROPERTY(double leastArea READ leastArea NOTIFY changed)
    Q_PROPERTY(int mostVertices READ mostVertices NOTIFY changed)
    Q_PROPERTY(QString counts READ counts NOTIFY changed)
    Q_PROPERTY(QString note READ note NOTIFY changed)
    Q_PROPERTY(bool acceptable READ acceptable NOTIFY changed)

public:
    explicit Tracer(OpenLevel& level);

    /// Takes over the canvas, until it is accepted or the workbench is interrupted.
    void begin(scene::Key image);
    /// Gives the body its shapes as one step, once they are up to date with the settings.
    Q_INVOKABLE void accept();
    Q_INVOKABLE void cancel();
    /// Sets "threshold", "tolerance", "leastArea" or "mostVertices", for which no text means no limit.
    /// Returns false, and changes nothing, unless the text is a number in range.
    Q_INVOKABLE bool enter(const QString& setting, const QString& text);

    Task* task() { return &task_; }
    bool active() const { return !session_.expired(); }
    int threshold() const;
    void setThreshold(int threshold);
    double tolerance() const { return tolerance_; }
    void setTolerance(double tolerance);
    int mostVertices() const { return mostVertices_; }
    double leastArea() const { return leastArea_; }
    QString counts() const;
    /// What went wrong, or what else is worth knowing of the result.
    QString note() const;
    bool acceptable() const;

signals:
    void changed();

private:
    struct Session;
    class Preview;

    void followLevel();
    void retrace();

    OpenLevel& level_;
    Task task_;
    std::weak_ptr<Session> session_; ///< The preview tool owns it.
    bool wasActive_ = false;
    bool byColor_ = false;
    int alphaThreshold_ = 128;
    int colorThreshold_ = 72; ///< Above the ripples that JPEG leaves beside an edge.
    double tolerance_ = 1;    ///< Pixels of the image.
    double leastArea_ = 4;    ///< Square pixels of the image.
    int mostVertices_ = 0;
};

} // namespace topple
