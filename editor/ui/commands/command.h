#pragma once

#include <QKeySequence>
#include <QObject>
#include <QVariant>
#include <QtQml/qqmlregistration.h>

#include <functional>
#include <vector>

namespace topple {

class Workbench;
class Workspace;

/// All that defines a command. Its menu item, shortcut, button and tooltip are made from this.
struct CommandSpec {
    struct Face {
        QString text;
        QString icon;

        friend bool operator==(const Face&, const Face&) = default;
    };

    QString name; ///< "menu.what": the part before the dot says which menu lists it.
    QString text;
    QString icon;
    QString keys; ///< Shortcuts as for QKeySequence, parted by "; ". The first is the one shown.
    std::function<void(Workspace&)> run;
    std::function<bool(Workbench&)> enabled; ///< If unset, it always is.
    std::function<bool(Workbench&)> checked; ///< If unset, it never is.
    std::function<Face(Workbench&)> face;    ///< For a text or icon that changes.
    bool startsGroup = false;                ///< Whether a line comes before it in its menu.
    QString submenu;                         ///< The title of the submenu that lists it, if one does.
    std::function<bool(Workspace&)> on;      ///< As `checked`, for what belongs to the window and not to a level.
    bool withoutLevel = false;               ///< Whether it works on the welcome page too.
    bool remembered = false;                 ///< Whether `checked`, which `run` inverts, lasts to the next start.
};

/// Every command, in the order of the menus.
std::vector<CommandSpec> commandTable();

/// A command and its present state, for QML.
class Command : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("Commands come from the table")
    Q_PROPERTY(QString name READ name CONSTANT)
    Q_PROPERTY(QVariantList shortcuts READ shortcuts NOTIFY keysChanged)
    Q_PROPERTY(QString shortcutText READ shortcutText NOTIFY keysChanged)
    Q_PROPERTY(bool rebound READ rebound NOTIFY keysChanged)
    Q_PROPERTY(QString place READ place CONSTANT)
    Q_PROPERTY(bool startsGroup READ startsGroup CONSTANT)
    Q_PROPERTY(QString text READ text NOTIFY changed)
    Q_PROPERTY(QString icon READ icon NOTIFY changed)
    Q_PROPERTY(QString tooltip READ tooltip NOTIFY changed)
    Q_PROPERTY(bool enabled READ enabled NOTIFY changed)
    Q_PROPERTY(bool checked READ checked NOTIFY changed)

public:
    Command(CommandSpec spec, Workspace& workspace);

    /// Does nothing while it is disabled.
    Q_INVOKABLE void trigger();
    void refresh(Workbench& bench);
    /// Puts a `remembered` option back as the user left it.
    void recall();

    QString name() const { return spec_.name; }
    /// Its menu and submenu, for showing.
    QString place() const;
    QString submenu() const { return spec_.submenu; }
    const QStringList& keys() const { return keys_; }
    QStringList defaultKeys() const;
    /// They last to the next start. Keymap sees to it that no other command has them.
    void setKeys(const QStringList& keys);
    bool rebound() const { return keys_ != defaultKeys(); }
    QVariantList shortcuts() const { return QVariant(keys_).toList(); }
    QString shortcutText() const { return QKeySequence(keys_.value(0)).toString(QKeySequence::NativeText); }
    bool startsGroup() const { return spec_.startsGroup; }
    QString text() const { return state_.face.text; }
    QString icon() const { return state_.face.icon; }
    QString tooltip() const { return keys_.isEmpty() ? text() : tr("%1 (%2)").arg(text(), shortcutText()); }
    bool enabled() const { return state_.enabled; }
    bool checked() const { return state_.checked; }

signals:
    void changed();
    void keysChanged();

private:
    struct State {
        CommandSpec::Face face;
        bool enabled = true;
        bool checked = false;

        friend bool operator==(const State&, const State&) = default;
    };

    CommandSpec spec_;
    Workspace& workspace_;
    QStringList keys_;
    State state_;
};

} // namespace topple
