#pragma once

#include "phrase.h"
#include "play_input.h"
#include "row_model.h"
#include "task.h"
#include "test_rows.h"

namespace topple {

class OpenLevel;

/// A level's play-tests, with what came of each when it was last run. They run on another thread.
class TestBoard : public topple::RowModel {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("An open level has one")
    Q_PROPERTY(topple::Task* task READ task CONSTANT)
    Q_PROPERTY(QStringList checkTypes READ checkTypes CONSTANT)
    Q_PROPERTY(bool hasRun READ hasRun NOTIFY changed)
    Q_PROPERTY(bool hasTests READ hasTests NOTIFY changed)
    Q_PROPERTY(QString summary READ summary NOTIFY changed)
    Q_PROPERTY(QString warning MEMBER warning_ NOTIFY changed)
    Q_PROPERTY(QString jitterText READ jitterText NOTIFY changed)

public:
    explicit TestBoard(OpenLevel& level);

    Task* task() { return &task_; }
    /// What `addCheck` offers, in the order of scene::CheckType.
    static QStringList checkTypes();
    /// Whether the level has been played, so that there is a run to save.
    bool hasRun() const { return played_.steps > 0; }
    bool hasTests() const { return !seen_.scene.tests.empty(); }
    /// How many tests failed, and have not been changed since.
    int failures() const { return countTests("failed"); }
    QString summary() const;
    QString jitterText() const;
    /// Text that is no distance is ignored.
    Q_INVOKABLE void setJitter(const QString& text);

    /// Stops the level, and makes a test of the run that was last played.
    Q_INVOKABLE void saveRun();
    /// Adds it to the test whose row was last chosen, or to a new one if there is none, and selects it.
    Q_INVOKABLE void addCheck(int type);
    Q_INVOKABLE void runAll(bool withJitter);

    Q_INVOKABLE void choose(int row);
    Q_INVOKABLE void remove(int row);
    Q_INVOKABLE void run(int row);
    /// Plays the row's test on the canvas.
    Q_INVOKABLE void replay(int row);
    /// The same, but paused at the step of the row's result.
    Q_INVOKABLE void goToStep(int row);

    int rowCount(const QModelIndex& = {}) const override { return static_cast<int>(rows_.size()); }
    QVariant data(const QModelIndex& index, int role) const override { return read(&rows_.at(index.row()), role); }

signals:
    void changed();

private:
    /// What Playback forgets when it stops.
    struct Played {
        std::vector<Stamped> log;
        std::uint64_t steps = 0;
        std::optional<std::uint64_t> wonAt;
    };

    void follow();
    void notePlayback();
    void stopLevel();
    void showRows();
    void start(std::vector<Key> tests, std::optional<Jitter> jitter);
    void edit(Phrase label, const std::function<void(Scene&, Selection&)>& change);
    const TestRow* rowAt(int row) const { return row >= 0 && row < rowCount() ? &rows_[row] : nullptr; }
    int countTests(const QString& status) const;

    OpenLevel& level_;
    Played played_;
    bool following_ = false; ///< Whether `played_` is of the run that is under way.
    TestedLevel seen_;
    Selection selected_;
    TestOutcomes outcomes_;
    std::vector<TestRow> rows_;
    Key current_{};
    Jitter jitter_{.pixels = 2};
    QString warning_;
    Task task_;
};

} // namespace topple
