#include "outliner_model.h"

#include "layer_edits.h"
#include "open_level.h"
#include "qt_text.h"
#include "records.h"

#include <topple/error.h>

namespace topple {
namespace {

bool isRecord(Ref ref) {
    return ref.key != Key::None;
}

} // namespace

OutlinerModel::OutlinerModel() : LevelModel(OutlinerRow::staticMetaObject) {}

Outline& OutlinerModel::outline() {
    return showsLibrary_ ? static_cast<Outline&>(library_) : tree_;
}

const Outline& OutlinerModel::outline() const {
    return showsLibrary_ ? static_cast<const Outline&>(library_) : tree_;
}

const Document& OutlinerModel::document() const {
    return level()->bench().document;
}

bool OutlinerModel::mayEdit() const {
    return level() != nullptr && !level()->running();
}

std::optional<Ref> OutlinerModel::refIn(int row) const {
    if (!level() || row < 0 || row >= std::ssize(outline().rows())) return std::nullopt;
    return outline().rows()[row].ref;
}

QVariant OutlinerModel::data(const QModelIndex& index, int role) const {
    const int row = index.row();
    if (std::exchange(describedRow_, row) != row)
        described_ = refIn(row) ? describeRow(outline(), outline().rows()[row], document()) : OutlinerRow{};
    return read(&described_, role);
}

void OutlinerModel::refresh() {
    const bool opened = std::exchange(shown_, level()) != level();
    if (opened) {
        tree_ = {};
        library_ = {};
        selection_ = {};
        cursor_ = anchor_ = {};
        search_.clear();
        showsLibrary_ = false;
        emit viewChanged();
    }
    const Document& now = document();
    const bool reselected = selection_ != now.selection();
    const bool relayered = std::exchange(currentLayer_, now.currentLayer()) != now.currentLayer();
    if (!opened && !reselected && !relayered && (now.inGesture() || outline().scene() == now.scene())) return;

    outline().update(now.scene());
    reselected ? followSelection() : showRows();
}

void OutlinerModel::followSelection() {
    const Selection before = std::exchange(selection_, document().selection());
    if (selection_.empty()) return showRows();

    const auto added = std::ranges::find_if(selection_, [&](Ref ref) { return !before.contains(ref); });
    cursor_ = anchor_ = added == selection_.end() ? *selection_.begin() : *added;
    setLibrary(isInLibrary(cursor_.kind));
    outline().reveal(cursor_);
    showRows();
    if (cursorRow_ >= 0) emit revealed(cursorRow_);
}

// Rows come and go at the end and all are then read again, which keeps the view where it was.
void OutlinerModel::showRows() {
    describedRow_ = -1;
    const auto rows = static_cast<int>(outline().rows().size());
    if (rows > rows_) {
        beginInsertRows({}, rows_, rows - 1);
        rows_ = rows;
        endInsertRows();
    } else if (rows < rows_) {
        beginRemoveRows({}, rows, rows_ - 1);
        rows_ = rows;
        endRemoveRows();
    }
    if (rows > 0) emit dataChanged(index(0), index(rows - 1));

    if (refIn(cursorRow_) == cursor_) return;
    const auto row = outline().rowOf(cursor_);
    cursorRow_ = row ? static_cast<int>(*row) : -1;
    emit cursorChanged();
}

void OutlinerModel::setLibrary(bool library) {
    if (library == showsLibrary_ || !level()) return;
    if (outline().searching()) outline().search({});
    search_.clear();
    showsLibrary_ = library;
    outline().update(document().scene());
    showRows();
    emit viewChanged();
    emit revealed(std::max(cursorRow_, 0));
}

void OutlinerModel::setSearch(const QString& words) {
    if (words == search_) return;
    search_ = words;
    outline().search(words.toStdString());
    if (!outline().searching() && selection_.contains(cursor_)) outline().reveal(cursor_);
    showRows();
    emit viewChanged();
    emit revealed(outline().searching() ? 0 : std::max(cursorRow_, 0));
}

void OutlinerModel::select(Selection selection) {
    selection_ = std::move(selection);
    level()->act([&](Workbench& bench) {
        bench.interrupt();
        bench.document.select(selection_);
        if (cursor_ == Ref{Kind::Layer}) bench.document.setCurrentLayer(Key::None);
    });
    showRows();
}

void OutlinerModel::activate(int row, int modifiers) {
    const auto ref = refIn(row);
    if (!ref) return;
    cursor_ = *ref;
    if (modifiers & Qt::ShiftModifier) {
        const auto from = static_cast<int>(outline().rowOf(anchor_).value_or(row));
        std::vector<Ref> range;
        for (int i = std::min(from, row); i <= std::max(from, row); ++i) {
            // A range that passes a layer's row does not mean the layer.
            const Ref between = outline().rows()[i].ref;
            if (isRecord(between) && (between.kind == Kind::Layer) == (ref->kind == Kind::Layer))
                range.push_back(between);
        }
        select(Selection(std::move(range)));
    } else {
        anchor_ = *ref;
        const Selection kept = modifiers & Qt::ControlModifier ? selection_ : Selection{};
        select(isRecord(*ref) ? kept.toggled(*ref) : kept);
    }
    emit revealed(row);
}

void OutlinerModel::point(int row) {
    cursor_ = refIn(row).value_or(cursor_);
    showRows();
}

bool OutlinerModel::isSelected(int row) const {
    return selection_.contains(refIn(row).value_or(Ref{}));
}

void OutlinerModel::selectFound() {
    if (!outline().searching()) return;
    std::vector<Ref> found;
    for (const Outline::Row& row : outline().rows())
        if (row.ref.kind != Kind::Layer && row.ref.kind != Kind::Shape && outline().matches(row.ref))
            found.push_back(row.ref);
    if (!found.empty()) cursor_ = anchor_ = found.front();
    select(Selection(std::move(found)));
}

void OutlinerModel::toggleFold(int row) {
    const auto ref = refIn(row);
    if (!ref || outline().childCount(*ref) == 0) return;
    outline().setOpen(*ref, !outline().isOpen(*ref));
    showRows();
}

void OutlinerModel::stepOut() {
    if (outline().isOpen(cursor_) && outline().childCount(cursor_) > 0) return toggleFold(cursorRow_);
    if (const auto row = outline().rowOf(outline().parentOf(cursor_).value_or(Ref{})))
        activate(static_cast<int>(*row), Qt::NoModifier);
}

void OutlinerModel::stepIn() {
    if (cursorRow_ < 0 || outline().childCount(cursor_) == 0) return;
    outline().isOpen(cursor_) ? activate(cursorRow_ + 1, Qt::NoModifier) : toggleFold(cursorRow_);
}

void OutlinerModel::toggle(int row, bool scene::Layer::* flag) {
    const scene::Layer* layer = outline().scene().layers.find(refIn(row).value_or(Ref{}).key);
    if (!layer || !mayEdit()) return;
    const Phrase hiding = layer->hidden ? Phrase("Show Layer") : Phrase("Hide Layer");
    const Phrase locking = layer->locked ? Phrase("Unlock Layer") : Phrase("Lock Layer");
    level()->act([&, key = layer->key](Workbench& bench) {
        bench.interrupt();
        bench.document.edit(flag == &scene::Layer::hidden ? hiding : locking,
                            [&](Scene& scene, Selection& selection) { toggleLayer(scene, selection, key, flag); });
    });
}

QVariant OutlinerModel::nameIn(int row) const {
    const Ref ref = refIn(row).value_or(Ref{});
    if (!mayEdit() || !isRecord(ref) || isPreset(ref)) return {};
    QString id = "";
    visitRecord(outline().scene(), ref, [&](const auto& record) {
        if constexpr (requires { record.id; }) id = toQString(record.id);
    });
    return id;
}

QString OutlinerModel::rename(const QString& id) {
    QString fault;
    if (!mayEdit()) return fault;
    level()->act([&](Workbench& bench) {
        try {
            bench.interrupt();
            bench.document.edit(Phrase("Rename"), [&](Scene& scene, Selection&) {
                topple::rename(scene, cursor_, id.trimmed().toStdString());
            });
        } catch (const Error& error) {
            fault = sentence(toQString(error.what()));
        }
    });
    return fault;
}

Drop OutlinerModel::dropFor(double place) const {
    const int row = std::clamp(static_cast<int>(place), 0, rows_ - 1);
    return dropAt(outline(), selection_, row, place - row);
}

QVariantMap OutlinerModel::aim(double place) const {
    if (!mayEdit() || selection_.empty() || rows_ == 0) return {};
    const Drop drop = dropFor(place);
    const std::vector<Outline::Row>& rows = outline().rows();
    const auto row = outline().rowOf(drop.target);
    if (!row) return {};

    std::size_t mark = *row;
    if (drop.place == Drop::Place::Below) do
            ++mark;
        while (mark < rows.size() && rows[mark].depth > rows[*row].depth);
    const QString words = drop.place == Drop::Place::Into    ? tr("Into %1")
                          : drop.place == Drop::Place::Above ? tr("Above %1")
                                                             : tr("Below %1");
    const auto why = refusal(outline(), selection_, drop);
    return {{"y", static_cast<int>(mark)},
            {"depth", rows[*row].depth},
            {"into", drop.place == Drop::Place::Into},
            {"refused", why.has_value()},
            {"text", why ? translated(*why) : words.arg(describeRow(outline(), rows[*row], document()).label)}};
}

void OutlinerModel::dropOn(double place) {
    if (rows_ > 0) perform(dropFor(place));
}

void OutlinerModel::shift(int direction) {
    if (!refIn(cursorRow_)) return;
    const std::vector<Outline::Row>& rows = outline().rows();
    const int depth = rows[cursorRow_].depth;
    int row = cursorRow_;
    while (refIn(row) && (rows[row].depth > depth || selection_.contains(rows[row].ref))) row += direction;
    if (refIn(row) && rows[row].depth == depth && isRecord(rows[row].ref))
        perform({rows[row].ref, direction < 0 ? Drop::Place::Above : Drop::Place::Below});
}

void OutlinerModel::perform(const Drop& drop) {
    if (!mayEdit() || selection_.empty() || refusal(outline(), selection_, drop)) return;
    level()->act([&](Workbench& bench) {
        // What the outliner shows may be only a preview.
        if (bench.document.inGesture()) return bench.interrupt();
        bench.document.edit(Phrase("Rearrange"),
                            [&](Scene& scene, Selection& selection) { applyDrop(scene, outline(), selection, drop); });
        bench.document.select(selection_);
    });
    outline().reveal(cursor_);
    showRows();
    if (cursorRow_ >= 0) emit revealed(cursorRow_);
}

QStringList OutlinerModel::layerNames() const {
    if (!mayEdit() || document().scene().layers.empty() || !canChangeLayer(selection_)) return {};
    QStringList names{translated(Phrase("Base layer"))};
    for (const scene::Layer& layer : document().scene().layers) names.prepend(toQString(layer.id));
    return names;
}

void OutlinerModel::moveToLayer(int nameIndex) {
    if (!mayEdit()) return;
    const scene::List<scene::Layer>& layers = document().scene().layers;
    const Key layer = nameIndex < std::ssize(layers) ? layers[layers.size() - 1 - nameIndex].key : Key::None;
    level()->act([layer](Workbench& bench) { moveSelectionToLayer(bench.document, layer); });
}

} // namespace topple
