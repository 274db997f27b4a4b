#pragma once

#include "level_model.h"

namespace topple {

struct AxisRow {
    Q_GADGET
    Q_PROPERTY(QString source MEMBER source)
    Q_PROPERTY(QString angle MEMBER angle)
    Q_PROPERTY(QString first MEMBER first)
    Q_PROPERTY(QString second MEMBER second)
    Q_PROPERTY(QString gap MEMBER gap)
    Q_PROPERTY(bool apart MEMBER apart)
    Q_PROPERTY(bool deciding MEMBER deciding)

public:
    QString source;
    QString angle;
    QString first; ///< What each piece covers of the axis.
    QString second;
    QString gap;
    bool apart = false;
    bool deciding = false;

    friend bool operator==(const AxisRow&, const AxisRow&) = default;
};

/// The pair inspector in words: a row for each separating axis, and the contacts.
class PairModel : public topple::LevelModel {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(QStringList names MEMBER names_ NOTIFY changed)
    Q_PROPERTY(QString summary MEMBER summary_ NOTIFY changed)
    Q_PROPERTY(QVariantList contacts MEMBER contacts_ NOTIFY changed)
    Q_PROPERTY(int onlyAxis READ onlyAxis WRITE setOnlyAxis NOTIFY onlyAxisChanged)

public:
    PairModel() : LevelModel(AxisRow::staticMetaObject) {}

    /// The row that the canvas shows alone, or -1.
    int onlyAxis() const { return onlyAxis_; }
    void setOnlyAxis(int row);

    int rowCount(const QModelIndex& = {}) const override { return static_cast<int>(rows_.size()); }
    QVariant data(const QModelIndex& index, int role) const override { return read(&rows_.at(index.row()), role); }

signals:
    void changed();
    void onlyAxisChanged();

private:
    void refresh() override;
    void show(std::vector<AxisRow> rows);

    std::vector<AxisRow> rows_;
    QStringList names_; ///< Of the two; none unless there is a pair.
    QString summary_;
    QVariantList contacts_; ///< The features, depth, normal and tangent of each.
    int onlyAxis_ = -1;
};

} // namespace topple
