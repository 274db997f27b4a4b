#pragma once

#include "outline.h"

#include <QObject>

namespace topple {

class Document;

struct OutlinerRow {
    Q_GADGET
    Q_PROPERTY(bool heading MEMBER heading)
    Q_PROPERTY(QString kind MEMBER kind)
    Q_PROPERTY(QString label MEMBER label)
    Q_PROPERTY(QString detail MEMBER detail)
    Q_PROPERTY(QString iconName MEMBER iconName)
    Q_PROPERTY(QString material MEMBER material)
    Q_PROPERTY(QString tint MEMBER tint)
    Q_PROPERTY(int depth MEMBER depth)
    Q_PROPERTY(bool folds MEMBER folds)
    Q_PROPERTY(bool open MEMBER open)
    Q_PROPERTY(bool selected MEMBER selected)
    Q_PROPERTY(bool current MEMBER current)
    Q_PROPERTY(bool hidden MEMBER hidden)
    Q_PROPERTY(bool locked MEMBER locked)
    Q_PROPERTY(bool prefab MEMBER prefab)
    Q_PROPERTY(bool usable MEMBER usable)

public:
    bool heading = false; ///< It is no record: a kind's heading, or the base layer.
    QString kind;
    QString label;
    QString detail;
    QString iconName;
    QString material; ///< The id of the material whose colour its icon takes, if any.
    QString tint;     ///< That material's own colour, if it has one.
    int depth = 0;
    bool folds = false;
    bool open = false;
    bool selected = false;
    bool current = false; ///< The layer that new things go into.
    bool hidden = false;
    bool locked = false;
    bool prefab = false; ///< It is a prefab that has instances, or follows one.
    bool usable = false; ///< An entry of the library.
};

OutlinerRow describeRow(const Outline& outline, const Outline::Row& row, const Document& document);

} // namespace topple
