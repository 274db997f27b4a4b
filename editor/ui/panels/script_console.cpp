#include "script_console.h"

#include "qt_text.h"

#include <mutex>

namespace topple {
namespace {

constexpr std::size_t maxLines = 1000;
constexpr std::size_t maxShownBytes = 2000;

} // namespace

struct ConsoleModel::Inbox {
    std::mutex mutex;
    ConsoleModel* model = nullptr;
    std::deque<ScriptLine> lines;
};

ConsoleModel::ConsoleModel() : RowModel(ConsoleRow::staticMetaObject), inbox_(std::make_shared<Inbox>()) {
    inbox_->model = this;
}

ConsoleModel::~ConsoleModel() {
    const std::scoped_lock lock(inbox_->mutex);
    inbox_->model = nullptr;
}

ScriptConsole ConsoleModel::inlet() const {
    return [inbox = inbox_](const ScriptLine& line) {
        const std::scoped_lock lock(inbox->mutex);
        if (!inbox->model) return;
        if (inbox->lines.empty()) QMetaObject::invokeMethod(inbox->model, &ConsoleModel::posted, Qt::QueuedConnection);
        if (inbox->lines.size() == maxLines) inbox->lines.pop_front();
        inbox->lines.push_back(line);
    };
}

void ConsoleModel::collect(bool keep) {
    std::deque<ScriptLine> arrived;
    {
        const std::scoped_lock lock(inbox_->mutex);
        arrived.swap(inbox_->lines);
    }
    if (!keep || arrived.empty()) return;
    if (const auto excess = static_cast<int>(lines_.size() + arrived.size()) - static_cast<int>(maxLines); excess > 0) {
        beginRemoveRows({}, 0, excess - 1);
        lines_.erase(lines_.begin(), lines_.begin() + excess);
        endRemoveRows();
    }
    beginInsertRows({}, rowCount(), rowCount() + static_cast<int>(arrived.size()) - 1);
    std::ranges::move(arrived, std::back_inserter(lines_));
    endInsertRows();
}

void ConsoleModel::clear() {
    beginResetModel();
    lines_.clear();
    endResetModel();
}

QVariant ConsoleModel::data(const QModelIndex& index, int role) const {
    const ScriptLine& line = lines_.at(static_cast<std::size_t>(index.row()));
    const ConsoleRow row{static_cast<int>(line.tone), toQString(std::string_view(line.text).substr(0, maxShownBytes)),
                         toQString(line.place()), line.step};
    return read(&row, role);
}

} // namespace topple
