#pragma once

#include "row_model.h"
#include "selection.h"

namespace topple {

class Workbench;

struct OutlinerRow {
    Q_GADGET
    Q_PROPERTY(bool heading MEMBER heading)
    Q_PROPERTY(QString kind MEMBER kind)
    Q_PROPERTY(QString label MEMBER label)
    Q_PROPERTY(QString detail MEMBER detail)
    Q_PROPERTY(QString iconName MEMBER iconName)
    Q_PROPERTY(QString material MEMBER material)
    Q_PROPERTY(bool selected MEMBER selected)

public:
    bool heading = false;
    QString kind;
    QString label;
    QString detail;
    QString iconName;
    QString material;
    bool selected = false;
};

/// Each of the scene's lists under a heading that folds it. Rows are read from the scene as they come into view,
/// so the model's cost does not grow with the level.
class OutlinerModel : public RowModel {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("An open level has one")

public:
    explicit OutlinerModel(Workbench& bench);

    void refresh();

    int rowCount(const QModelIndex& = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;

    /// Folds a heading, or selects a record: alone, with Ctrl in addition, with Shift all from the last one.
    Q_INVOKABLE void activate(int row, int modifiers);
    /// Selects the record after or before the last one, for the arrow keys.
    Q_INVOKABLE void selectNext(int direction);

signals:
    void selected();
    /// The selection has moved to a row that should come into view.
    void revealed(int row);

private:
    struct Group {
        Kind kind;
        int rows = 0; ///< With its heading. A list that is empty has none.
        bool folded = false;
    };

    /// The row's group, and its record's index there or -1 for the heading.
    std::pair<std::size_t, int> locate(int row) const;
    std::optional<Ref> recordIn(int row) const;
    void resizeGroups();

    Workbench& bench_;
    Scene scene_;
    Selection selection_;
    std::vector<Group> groups_;
    int anchor_ = 0;
};

} // namespace topple
