#pragma once

#include "inspector_rows.h"
#include "row_model.h"

namespace topple {

class Workbench;

/// The selection's fields as rows, and the edits that their controls make. Each edit reaches every record of its
/// row's section. One that is refused changes nothing, and puts its reason in the row.
class InspectorModel : public RowModel {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("An open level has one")

public:
    explicit InspectorModel(Workbench& bench);

    /// Catches up with the document. Rows that remain keep their controls.
    void refresh();

    int rowCount(const QModelIndex& = {}) const override { return static_cast<int>(rows_.size()); }
    QVariant data(const QModelIndex& index, int role) const override { return read(&rows_.at(index.row()), role); }

    /// `part` is 1 for a vector's y, and otherwise 0.
    Q_INVOKABLE void setText(int row, int part, const QString& text);
    Q_INVOKABLE void clearError(int row);
    /// For a flag, or a "More" row.
    Q_INVOKABLE void toggle(int row);
    /// Previews a number. All that come before `endSlide` make one step.
    Q_INVOKABLE void slide(int row, double value);
    Q_INVOKABLE void endSlide();

    /// Whether the row names records, so that its options are worth searching.
    Q_INVOKABLE bool isSearchable(int row) const;
    /// What a choice, reference or list of tags could take, as {text, value, icon, material}, narrowed to those that
    /// contain `search`. Where it makes sense, the last one creates a record of that name.
    Q_INVOKABLE QVariantList options(int row, const QString& search) const;
    /// Takes the `value` of one of those options.
    Q_INVOKABLE void choose(int row, qint64 value, const QString& search);
    Q_INVOKABLE void removeTag(int row, int tag);

signals:
    void edited();

private:
    using ValueChange = std::function<scene::Value(const scene::Value&)>;

    void rebuild();
    void changeAll(Scene& scene, int row, const ValueChange& change) const;
    void edit(int row, const std::function<void(Scene&)>& change);

    Workbench& bench_;
    Scene scene_;
    Selection selection_;
    std::vector<Section> sections_;
    std::vector<InspectorRow> rows_;
    std::set<Kind> unfolded_;
    bool sliding_ = false;
};

} // namespace topple
