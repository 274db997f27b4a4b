#pragma once

#include "insight.h"
#include "inspector_rows.h"
#include "row_model.h"

#include <QDeadlineTimer>

namespace topple {

/// The selection's fields as rows, and the edits that their controls make. Each edit reaches every record of its
/// row's section. One that is refused changes nothing, and puts its reason in the row.
class InspectorModel : public topple::RowModel {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("An open level has one")

public:
    explicit InspectorModel(Workbench& bench);

    /// Catches up with the document. Rows that remain keep their controls.
    void refresh();
    const Insight& insight() const { return insight_; }

    int rowCount(const QModelIndex& = {}) const override { return static_cast<int>(rows_.size()); }
    QVariant data(const QModelIndex& index, int role) const override { return read(&rows_.at(index.row()), role); }

    /// `part` is 1 for a vector's y, and otherwise 0.
    Q_INVOKABLE void setText(int row, int part, const QString& text);
    Q_INVOKABLE void clearError(int row);
    /// Ticks or unticks a flag, or folds or unfolds another row.
    Q_INVOKABLE void toggle(int row);
    /// Adds to each record's number, so that they keep their differences.
    Q_INVOKABLE void step(int row, int part, double steps);

    /// These preview `step` and `setText`. All that come before `endDrag` make one step of the history.
    Q_INVOKABLE void dragBy(int row, int part, double steps);
    Q_INVOKABLE void dragTo(int row, const QString& text);
    /// Puts things back, and ignores the rest of the drag.
    Q_INVOKABLE void cancelDrag();
    Q_INVOKABLE void endDrag();

    /// Whether the row names records, so that its options are worth searching.
    Q_INVOKABLE bool isSearchable(int row) const;
    /// What a choice, reference or list of tags could take, as {text, value, icon, material}, narrowed to those that
    /// contain `search`. Where it makes sense, the last one creates a record of that name.
    Q_INVOKABLE QVariantList options(int row, const QString& search) const;
    /// Takes the `value` of one of those options.
    Q_INVOKABLE void choose(int row, qint64 value, const QString& search);
    Q_INVOKABLE void removeTag(int row, int tag);

    /// Selects the body (0) or one of its shapes (from 1). With `add`, that shape joins or leaves the selection.
    Q_INVOKABLE void chooseShape(int row, int chip, bool add);

    /// The names of the types of property. A `type` below is an index into it.
    Q_INVOKABLE static QStringList propertyTypes();
    /// On the row that adds properties, adds one; on a property's, converts it.
    Q_INVOKABLE void setPropertyType(int row, int type);
    Q_INVOKABLE void setPropertyName(int row, const QString& name);
    Q_INVOKABLE void removeProperty(int row);

    /// What would be wrong with a symbolic joint that had this source, as {message, offset}, or else nothing.
    /// The offset is -1 for a fault that has no place.
    Q_INVOKABLE QVariantMap checkSource(int row, const QString& source) const;

signals:
    void edited();
    /// For an edit that has no row to show the reason in.
    void refused(const QString& reason);
    /// The row of that name has been made, and wants a better name.
    void propertyAdded(const QString& name);

private:
    void rebuild();
    /// Selects one of the selected listener's rules; the chip after the last adds one.
    void chooseAction(const std::vector<Ref>& rules, int chip);
    void edit(int row, const std::function<void(Scene&)>& change);
    void editValue(int row, const ValueChange& change);
    void editProperties(int row, const std::function<void(Properties&)>& change);
    void preview(int row, const ValueChange& change);

    Workbench& bench_;
    Scene scene_;
    Selection selection_;
    std::vector<Section> sections_; ///< The rows refer into it.
    std::vector<InspectorRow> rows_;
    Insight insight_;
    std::set<QString> unfolded_;
    QDeadlineTimer nextLook_; ///< At a level that is playing.
    bool dragging_ = false;
};

} // namespace topple
