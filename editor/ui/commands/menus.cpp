#include "menus.h"

#include "nesting.h"
#include "qt_text.h"
#include "workspace.h"

namespace topple {
namespace {

/// The start of the names that a menu lists.
QString menuOf(const QString& commandName) {
    const QString prefix = commandName.section('.', 0, 0);
    return prefix == "panel" ? "view" : prefix;
}

/// In the order of the bar. Any other menu comes before the last.
std::vector<std::pair<QString, QString>> knownMenus() {
    return {{"file", Menus::tr("&File")}, {"edit", Menus::tr("&Edit")},  {"arrange", Menus::tr("A&rrange")},
            {"view", Menus::tr("&View")}, {"tool", Menus::tr("&Tools")}, {"add", Menus::tr("&Add")},
            {"play", Menus::tr("&Play")}, {"help", Menus::tr("&Help")}};
}

QString titleOf(const QString& menu) {
    for (const auto& [prefix, title] : knownMenus())
        if (prefix == menu) return title;
    return sentence(menu);
}

QVariantMap commandRow(Command* command, bool startsGroup) {
    return {{"command", QVariant::fromValue(command)}, {"startsGroup", startsGroup}};
}

QVariantMap submenuRow(const QString& title, const QVariantList& rows, bool startsGroup) {
    return {{"title", title}, {"rows", rows}, {"startsGroup", startsGroup}};
}

QVariantList folded(const QVariantList& rows) {
    if (rows.size() <= Menus::maxRows) return rows;
    qsizetype cut = Menus::maxRows - 1;
    for (qsizetype row = cut; row > Menus::maxRows / 2; --row) {
        if (!rows[row].toMap()["startsGroup"].toBool()) continue;
        cut = row;
        break;
    }
    return rows.mid(0, cut) << submenuRow(Menus::tr("More"), folded(rows.mid(cut)), true);
}

} // namespace

QString Menus::titleFor(const Command& command) {
    return titleOf(menuOf(command.name())).remove('&');
}

QVariantList Menus::bar(Workspace* workspace) {
    QStringList order;
    for (const auto& menu : knownMenus()) order << menu.first;
    QHash<QString, QVariantList> commands;
    for (Command* command : workspace->allCommands()) {
        const QString menu = menuOf(command->name());
        if (!order.contains(menu)) order.insert(order.size() - 1, menu);
        commands[menu] << QVariant::fromValue(command);
    }
    QVariantList menus;
    for (const QString& menu : order)
        if (commands.contains(menu)) menus << QVariantMap{{"title", titleOf(menu)}, {"commands", commands[menu]}};
    return menus;
}

QVariantList Menus::rows(const QVariantList& commands) {
    QVariantList rows;
    QStringList submenus;
    for (const QVariant& entry : commands) {
        auto* command = entry.value<Command*>();
        if (!command || submenus.contains(command->submenu())) continue;
        if (command->submenu().isEmpty()) {
            rows << commandRow(command, command->startsGroup());
            continue;
        }
        submenus << command->submenu();
        QVariantList inner;
        for (const QVariant& other : commands) {
            auto* member = other.value<Command*>();
            if (member && member->submenu() == command->submenu()) inner << commandRow(member, member->startsGroup());
        }
        const bool followsSubmenu = !rows.empty() && rows.back().toMap().contains("rows");
        rows << submenuRow(command->submenu(), folded(inner), command->startsGroup() && !followsSubmenu);
    }
    return folded(rows);
}

QVariantList Menus::context(Workspace* workspace, const QStringList& names) {
    QVariantList listed;
    bool startsGroup = false;
    for (const QString& name : names) {
        if (name == "-") {
            startsGroup = true;
        } else if (name.endsWith('.')) {
            QVariantList commands = workspace->commandsIn(name);
            if (std::ranges::none_of(commands,
                                     [](const QVariant& entry) { return entry.value<Command*>()->enabled(); }))
                continue;
            listed << submenuRow(titleOf(menuOf(name)).remove('&'), rows(commands), std::exchange(startsGroup, false));
        } else if (Command* command = workspace->command(name); command && command->enabled()) {
            listed << commandRow(command, std::exchange(startsGroup, false));
        }
    }
    return folded(listed);
}

bool Menus::pointAt(Workspace* workspace, QPointF screen) {
    emit workspace->commandStarting();
    const bool busy = workspace->level()->bench().tool().busy();
    workspace->level()->act([&](Workbench& bench) {
        if (busy) return bench.interrupt();
        if (bench.playback.running()) return;
        const Scene& scene = bench.document.scene();
        const Selection& selection = bench.document.selection();
        const auto hits = bench.index().pick(bench.camera.toWorld({screen.x(), screen.y()}), bench.tolerance());
        if (std::ranges::any_of(hits,
                                [&](Ref hit) { return selection.contains(hit) || liesInAny(scene, hit, selection); }))
            return;
        bench.document.select(hits.empty() ? Selection() : Selection{wholeOf(scene, hits.front())});
    });
    return !busy;
}

} // namespace topple
