#pragma once

#include <QAbstractListModel>
#include <QMetaProperty>
#include <QtQml/qqmlregistration.h>

namespace topple {

/// A list model whose roles are the properties of a Q_GADGET, so that a row is a plain struct.
class RowModel : public QAbstractListModel {
    Q_OBJECT
    QML_ANONYMOUS

public:
    QHash<int, QByteArray> roleNames() const override {
        QHash<int, QByteArray> names;
        for (int i = 0; i < row_.propertyCount(); ++i) names[Qt::UserRole + i] = row_.property(i).name();
        return names;
    }

protected:
    explicit RowModel(const QMetaObject& row) : row_(row) {}

    QVariant read(const void* row, int role) const { return row_.property(role - Qt::UserRole).readOnGadget(row); }
    /// Calls `store`, which leaves so many rows. A reset would lose the user's place, or take a row from under a click.
    template <class Store>
    void replaceRows(int after, const Store& store) {
        const int before = rowCount();
        if (after > before) beginInsertRows({}, before, after - 1);
        if (after < before) beginRemoveRows({}, after, before - 1);
        store();
        if (after > before) endInsertRows();
        if (after < before) endRemoveRows();
        if (const int kept = std::min(before, after); kept > 0) emit dataChanged(index(0), index(kept - 1));
    }

private:
    const QMetaObject& row_;
};

} // namespace topple
