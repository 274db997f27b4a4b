#pragma once

#include <QObject>
#include <QPointF>
#include <QVariant>
#include <QtQml/qqmlregistration.h>

Q_MOC_INCLUDE("workspace.h")

namespace topple {

class Command;
class Workspace;

/// Lays commands out in menus. A row has `startsGroup`, and either a `command` or a submenu's `title` and `rows`.
class Menus : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_SINGLETON

public:
    /// With their lines, so many fit under the menu bar of a window 720 pixels high.
    static constexpr int maxRows = 21;

    using QObject::QObject;

    /// The title of the menu that lists a command, with no mark of its Alt key.
    static QString titleFor(const Command& command);

    /// The `title` and `commands` of each menu of the bar. Between them they hold every command.
    Q_INVOKABLE static QVariantList bar(topple::Workspace* workspace);
    /// Groups that would make it too long go into a submenu at its end.
    Q_INVOKABLE static QVariantList rows(const QVariantList& commands);
    /// The rows of a context menu, of those commands that exist and are enabled. "-" starts a group, and a name that
    /// ends in a dot stands for a submenu of all that start so.
    Q_INVOKABLE static QVariantList context(topple::Workspace* workspace, const QStringList& names);
    /// A right click on the canvas: it ends any gesture, or else selects what lies there, unless that is among the
    /// selected. Returns whether a menu should follow.
    Q_INVOKABLE static bool pointAt(topple::Workspace* workspace, QPointF screen);
};

} // namespace topple
