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

private:
    const QMetaObject& row_;
};

} // namespace topple
