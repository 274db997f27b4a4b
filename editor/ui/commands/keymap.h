#pragma once

#include <QObject>
#include <QVariant>
#include <QtQml/qqmlregistration.h>

#include <optional>

Q_MOC_INCLUDE("workspace.h")

namespace topple {

class Command;
class Workspace;

/// How well `typed` fits `text`, whatever their case: unset unless its letters are all there in order, and higher
/// the more of them start a word or follow the one before.
std::optional<int> fuzzyScore(const QString& typed, const QString& text);

/// Finds commands, and changes their shortcuts so that no two share one.
class Keymap : public QObject {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(topple::Workspace* workspace MEMBER workspace_ NOTIFY workspaceChanged REQUIRED)

public:
    using QObject::QObject;

    /// The commands that fit, best first; and of those that fit alike, the enabled.
    Q_INVOKABLE QVariantList search(const QString& typed) const;

    /// A key press as a shortcut; empty for a modifier on its own.
    Q_INVOKABLE static QString keysOf(int key, int modifiers);
    Q_INVOKABLE static QString display(const QString& keys);
    /// Whether the canvas, the controls or the menu bar need these keys.
    Q_INVOKABLE bool reserved(const QString& keys) const;
    /// Null if they are free.
    Q_INVOKABLE topple::Command* holderOf(const QString& keys) const;
    /// Makes these its only shortcut, or with none leaves it without. Whichever command had them loses them.
    Q_INVOKABLE void bind(topple::Command* command, const QString& keys) const;
    /// Gives it back the table's shortcuts, likewise.
    Q_INVOKABLE void reset(topple::Command* command) const;
    Q_INVOKABLE void resetAll() const;

signals:
    void workspaceChanged();

private:
    void give(Command& command, const QStringList& keys) const;

    Workspace* workspace_ = nullptr;
};

} // namespace topple
