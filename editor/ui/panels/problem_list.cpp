#include "problem_list.h"

#include "qt_text.h"
#include "record_names.h"
#include "records.h"
#include "workbench.h"

namespace topple {
namespace {

constexpr int pauseMs = 200;

} // namespace

ProblemList::ProblemList(Workbench& bench) : RowModel(ProblemRow::staticMetaObject), bench_(bench) {
    worker_.setMaxThreadCount(1);
    pause_.setSingleShot(true);
    connect(&pause_, &QTimer::timeout, this, &ProblemList::examine);
    refresh();
}

ProblemList::~ProblemList() {
    outdated_.request_stop();
}

void ProblemList::refresh() {
    if (bench_.document.inGesture()) return;
    const Scene& scene = bench_.document.scene();
    if (std::exchange(file_, bench_.document.path()) != bench_.document.path()) stale_ = true;
    const std::uint64_t images = bench_.images().revision();
    const bool sameFiles = std::exchange(imagesSeen_, images) == images && !stale_;
    stale_ = false;
    if (std::exchange(seen_, scene) == scene && sameFiles) return;
    outdated_.request_stop();
    pause_.start(pauseMs);
}

void ProblemList::examine() {
    outdated_ = {};
    worker_.clear();
    worker_.start([this, scene = seen_, file = file_, outdated = outdated_.get_token()] {
        auto deliver = [this, outdated, problems = findProblems(scene, file, outdated)]() mutable {
            if (!outdated.stop_requested()) show(std::move(problems));
        };
        QMetaObject::invokeMethod(this, std::move(deliver), Qt::QueuedConnection);
    });
}

void ProblemList::show(std::vector<LevelProblem> problems) {
    if (problems == problems_) return;
    replaceRows(static_cast<int>(problems.size()), [&] { problems_ = std::move(problems); });
    emit changed();
}

void ProblemList::activate(int row) {
    if (row < 0 || row >= rowCount()) return;
    bench_.reveal(problems_[row].ref);
    emit selected();
}

QVariant ProblemList::data(const QModelIndex& index, int role) const {
    const LevelProblem& problem = problems_.at(index.row());
    QString cause = sentence(toQString(problem.cause));
    visitRecord(seen_, problem.ref, [&](const auto& record) {
        if (const auto* field = scene::findField(record, problem.field))
            cause = tr("%1: %2").arg(translated(field->label), toQString(problem.cause));
    });
    const ProblemRow row{problem.severity == Severity::Error, toQString(problem.id), kindName(problem.ref.kind, false),
                         cause};
    return read(&row, role);
}

} // namespace topple
