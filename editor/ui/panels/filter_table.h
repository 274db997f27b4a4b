#pragma once

#include "level_model.h"
#include "phrase.h"
#include "selection.h"

namespace topple {

/// One filter, and whether it meets each of them.
struct FilterRow {
    Q_GADGET
    Q_PROPERTY(QString name MEMBER name)
    Q_PROPERTY(QList<bool> ticks MEMBER ticks)
    Q_PROPERTY(bool assigned MEMBER assigned)

public:
    QString name;
    QList<bool> ticks;
    bool assigned = false; ///< Whether all the selected shapes have it.
    Key key{};
};

/// The matrix of the level's filters, the default one first, for one kind of interaction.
class FilterTable : public topple::LevelModel {
    Q_OBJECT
    QML_ELEMENT
    /// 0 for collisions, 1 for sensors, 2 for fluids.
    Q_PROPERTY(int interaction READ interaction WRITE setInteraction NOTIFY changed)
    Q_PROPERTY(QStringList names READ names NOTIFY namesChanged)
    Q_PROPERTY(bool canAssign MEMBER canAssign_ NOTIFY changed)
    /// Why the last edit was refused, if it was.
    Q_PROPERTY(QString error MEMBER error_ NOTIFY changed)

public:
    FilterTable() : LevelModel(FilterRow::staticMetaObject) {}

    int rowCount(const QModelIndex& = {}) const override { return static_cast<int>(rows_.size()); }
    QVariant data(const QModelIndex& index, int role) const override { return read(&rows_.at(index.row()), role); }

    int interaction() const { return static_cast<int>(interaction_); }
    void setInteraction(int interaction);
    QStringList names() const;

    Q_INVOKABLE void toggle(int row, int column);
    Q_INVOKABLE void add(const QString& name);
    Q_INVOKABLE void setName(int row, const QString& name);
    Q_INVOKABLE void remove(int row);
    /// Gives the filter to the selected shapes, and to those of the selected bodies.
    Q_INVOKABLE void assign(int row);

signals:
    void changed();
    void namesChanged();

private:
    void refresh() override;
    /// The selection, with the members of its compounds.
    Selection assignees() const;
    void rebuild();
    void edit(Phrase label, const std::function<void(Scene&, Selection&)>& change);

    InteractionType interaction_ = InteractionType::Collision;
    std::vector<FilterRow> rows_;
    Scene scene_;
    Selection selection_;
    bool canAssign_ = false;
    QString error_;
};

} // namespace topple
