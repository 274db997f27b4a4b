#pragma once

#include "level_problems.h"
#include "row_model.h"

#include <QThreadPool>
#include <QTimer>

namespace topple {

class Workbench;

struct ProblemRow {
    Q_GADGET
    Q_PROPERTY(bool error MEMBER error)
    Q_PROPERTY(QString label MEMBER label)
    Q_PROPERTY(QString kind MEMBER kind)
    Q_PROPERTY(QString cause MEMBER cause)

public:
    bool error = false;
    QString label;
    QString kind;
    QString cause;
};

/// What is wrong with a level. It is worked out on another thread, shortly after the last edit.
class ProblemList : public topple::RowModel {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("An open level has one")
    Q_PROPERTY(int count READ rowCount NOTIFY changed)

public:
    explicit ProblemList(Workbench& bench);
    ~ProblemList() override;

    void refresh();
    /// For when a file that the level names has come or gone.
    void recheck() {
        stale_ = true;
        refresh();
    }
    /// Selects the record at fault, and brings it into view.
    Q_INVOKABLE void activate(int row);

    int rowCount(const QModelIndex& = {}) const override { return static_cast<int>(problems_.size()); }
    QVariant data(const QModelIndex& index, int role) const override;

signals:
    void changed();
    void selected();

private:
    void examine();
    void show(std::vector<LevelProblem> problems);

    Workbench& bench_;
    std::vector<LevelProblem> problems_;
    Scene seen_;
    std::filesystem::path file_;
    bool stale_ = true; ///< Whether to look again, even at the same scene.
    std::uint64_t imagesSeen_ = 0;
    QTimer pause_;
    std::stop_source outdated_;
    QThreadPool worker_; ///< Last, so that its job has ended before anything else is destroyed.
};

} // namespace topple
