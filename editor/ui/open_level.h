#pragma once

#include "inspector_model.h"
#include "level_images.h"
#include "monitor.h"
#include "problem_list.h"
#include "task.h"
#include "test_board.h"
#include "workbench.h"

Q_MOC_INCLUDE("level_scripts.h")

namespace topple {

class PlayPacer;
class LevelScripts;

/// One open level as the window sees it: its Workbench, and the models of its panels.
class OpenLevel : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The workspace opens levels")
    Q_PROPERTY(topple::InspectorModel* inspector READ inspector CONSTANT)
    Q_PROPERTY(topple::ProblemList* problems READ problems CONSTANT)
    Q_PROPERTY(topple::TestBoard* tests READ tests CONSTANT)
    Q_PROPERTY(topple::LevelImages* images READ images CONSTANT)
    Q_PROPERTY(topple::Task* settling READ settling CONSTANT)
    Q_PROPERTY(topple::LevelScripts* scripts READ scripts CONSTANT)
    Q_PROPERTY(QString name READ name NOTIFY changed)
    Q_PROPERTY(bool modified READ modified NOTIFY changed)
    Q_PROPERTY(bool blank READ blank NOTIFY changed)
    Q_PROPERTY(bool hasListeners READ hasListeners NOTIFY changed)
    Q_PROPERTY(bool running READ running NOTIFY changed)
    Q_PROPERTY(QString clock READ clock NOTIFY changed)
    Q_PROPERTY(QString hint READ hint NOTIFY changed)
    Q_PROPERTY(QVariantList toolFields READ toolFields NOTIFY changed)
    Q_PROPERTY(QString pointerText READ pointerText NOTIFY changed)
    Q_PROPERTY(QString zoomText READ zoomText NOTIFY changed)

public:
    explicit OpenLevel(Document document, QObject* parent = nullptr);

    /// For reading. Changes go through `act`, so that the views hear of them.
    Workbench& bench() { return bench_; }
    /// Runs `action` and brings every view up to date. An Error that it throws ends its gesture and is reported.
    void act(const std::function<void(Workbench&)>& action);
    /// The view goes on fitting the level until it is first panned, zoomed or edited.
    void setViewport(Vec2 size);
    /// Tells it which panel of the dock is on show, so that nothing is measured for the others.
    void showPanel(const QString& name);

    InspectorModel* inspector() { return &inspector_; }
    Monitor& monitor() { return monitor_; }
    ProblemList* problems() { return &problems_; }
    TestBoard* tests() { return &tests_; }
    LevelImages* images() { return &images_; }
    Task* settling() { return &settling_; }
    LevelScripts* scripts() const { return scripts_; }
    QString name() const;
    bool modified() const { return bench_.document.modified(); }
    /// Whether there is nothing on the canvas, and nothing under way.
    bool blank() {
        return bench_.working().scene().bodies.empty() && bench_.working().scene().images.empty() &&
               !bench_.tool().busy();
    }
    bool hasListeners() const { return !bench_.document.scene().listeners.empty(); }
    bool running() const { return bench_.playback.running(); }
    QString clock() const;
    QString hint();
    /// The name, label and text of each of the tool's fields.
    QVariantList toolFields();
    /// Returns false, and changes nothing, unless the text is a number in the field's range.
    Q_INVOKABLE bool setToolField(const QString& name, const QString& text);
    QString pointerText();
    QString zoomText() const;

signals:
    void changed();
    /// Only the poses on show and the camera have changed, between two steps.
    void moved();
    void failed(const QString& title, const QString& reason);

private:
    void refuse(const QString& reason);
    void refresh();
    void pollPlayback();

    Workbench bench_;
    PlayPacer* pacer_ = nullptr;
    InspectorModel inspector_{bench_};
    Monitor monitor_{[this] { QMetaObject::invokeMethod(this, &OpenLevel::refresh, Qt::QueuedConnection); }};
    ProblemList problems_{bench_};
    TestBoard tests_{*this};
    LevelImages images_{*this};
    Task settling_;
    LevelScripts* scripts_ = nullptr;
    Camera fitted_;
};

} // namespace topple
