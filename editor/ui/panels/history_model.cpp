#include "history_model.h"

#include "open_level.h"
#include "qt_text.h"
#include "step_changes.h"

namespace topple {
namespace {

QString describe(const Document::Step& step) {
    const StepChanges changes = changesBetween(step.before.scene, step.after.scene, 4);
    QStringList names;
    if (changes.settings) names << HistoryModel::tr("the level's settings");
    for (const std::string& id : changes.ids) names << toQString(id);
    const std::size_t more = changes.count - changes.ids.size();
    return more == 0 ? names.join(", ") : HistoryModel::tr("%1 and %L2 more").arg(names.join(", ")).arg(more);
}

} // namespace

QVariant HistoryModel::data(const QModelIndex& index, int role) const {
    HistoryRow row{.label = tr("Start"), .saved = index.row() == state_.saved};
    if (level() && index.row() > 0 && index.row() <= std::ssize(level()->bench().document.steps())) {
        const Document::Step& step = level()->bench().document.steps()[index.row() - 1];
        if (!touched_.contains(step.serial)) touched_[step.serial] = describe(step);
        row.label = translated(step.label);
        row.touched = touched_[step.serial];
    }
    return read(&row, role);
}

void HistoryModel::refresh() {
    const Document& document = level()->bench().document;
    const auto saved = document.path().empty() ? std::nullopt : document.savedAt();
    const State now{static_cast<int>(document.steps().size()) + 1, static_cast<int>(document.stepsDone()),
                    saved ? static_cast<int>(*saved) : -1,
                    document.steps().empty() ? 0 : document.steps().back().serial};
    const bool opened = std::exchange(shown_, level()) != level();
    if (opened) touched_.clear();
    if (!opened && now == state_) return;

    replaceRows(now.rows, [&] { state_ = now; });
    emit moved();
}

void HistoryModel::goTo(int row) {
    if (!level()) return;
    level()->act([row](Workbench& bench) {
        bench.playback.stop();
        bench.interrupt();
        bench.document.goTo(std::max(row, 0));
    });
}

} // namespace topple
