#include "command.h"

#include "menus.h"
#include "preferences.h"
#include "workspace.h"

namespace topple {
namespace {

/// Each spelt as QKeySequence spells it, so that they can be compared as text.
QStringList parseKeys(const QString& text) {
    QStringList keys;
    for (const QString& part : text.split("; ", Qt::SkipEmptyParts)) keys << QKeySequence(part).toString();
    keys.removeAll(QString());
    return keys;
}

} // namespace

Command::Command(CommandSpec spec, Workspace& workspace)
    : QObject(&workspace),
      spec_(std::move(spec)),
      workspace_(workspace),
      keys_(parseKeys(workspace.preferences()->value("keys/" + spec_.name, spec_.keys).toString())) {}

void Command::trigger() {
    emit workspace_.commandStarting();
    if (!enabled()) return;
    spec_.run(workspace_);
    if (spec_.remembered) workspace_.preferences()->set("options/" + spec_.name, checked());
}

void Command::recall() {
    if (spec_.remembered && workspace_.preferences()->value("options/" + spec_.name, checked()).toBool() != checked())
        spec_.run(workspace_);
}

void Command::refresh(Workbench& bench) {
    const State now{spec_.face ? spec_.face(bench) : CommandSpec::Face{spec_.text, spec_.icon},
                    (spec_.withoutLevel || !workspace_.welcoming()) && (!spec_.enabled || spec_.enabled(bench)),
                    (spec_.checked && spec_.checked(bench)) || (spec_.on && spec_.on(workspace_))};
    if (std::exchange(state_, now) != now) emit changed();
}

QString Command::place() const {
    return spec_.submenu.isEmpty() ? Menus::titleFor(*this) : tr("%1 › %2").arg(Menus::titleFor(*this), spec_.submenu);
}

QStringList Command::defaultKeys() const {
    return parseKeys(spec_.keys);
}

void Command::setKeys(const QStringList& keys) {
    if (std::exchange(keys_, keys) == keys) return;
    workspace_.preferences()->set("keys/" + spec_.name, rebound() ? keys.join("; ") : QVariant());
    emit keysChanged();
    emit changed();
}

} // namespace topple
