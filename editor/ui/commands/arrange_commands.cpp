#include "arranging.h"
#include "commands.h"

#include <topple/error.h>

#include <QClipboard>
#include <QGuiApplication>

namespace topple {
namespace {

using Action = std::function<void(Workbench&)>;
using Test = std::function<bool(Workbench&)>;

/// Whether at least so many of the selected records are of these kinds.
Test selecting(std::vector<Kind> kinds, int fewest = 1) {
    return [kinds = std::move(kinds), fewest](Workbench& bench) {
        int count = 0;
        return editable(bench) && std::ranges::any_of(bench.document.selection(), [&](Ref ref) {
                   return std::ranges::find(kinds, ref.kind) != kinds.end() && ++count == fewest;
               });
    };
}

Test placed() {
    return selecting({Kind::Compound, Kind::Body, Kind::Shape, Kind::Joint, Kind::Image});
}

Test sized(int fewest) {
    return selecting({Kind::Compound, Kind::Body, Kind::Shape, Kind::Image}, fewest);
}

bool inInstance(Workbench& bench) {
    return editable(bench) && !selectedInstances(bench).empty();
}

/// Gathers commands, with a line in the menu before each `section`.
struct Menu {
    Commands commands;
    bool parted = false;

    void section() { parted = true; }
    void add(const char* name, const QString& text, const char* keys, Action action, Test enabled) {
        commands.push_back({.name = name,
                            .text = text,
                            .keys = keys,
                            .run = onLevel(std::move(action)),
                            .enabled = std::move(enabled),
                            .startsGroup = std::exchange(parted, false)});
    }
};

void copy(Workbench& bench) {
    QGuiApplication::clipboard()->setText(QString::fromStdString(copySelection(bench)));
}

Action pasting(bool inPlace) {
    return [inPlace](Workbench& bench) {
        const QString text = QGuiApplication::clipboard()->text();
        if (!text.trimmed().startsWith('{'))
            throw Error(Command::tr("The clipboard holds nothing from a level.").toStdString());
        pasteText(bench, text.toStdString(), inPlace);
    };
}

void addTurns(Menu& menu) {
    const auto flip = [](Axis axis) { return [axis](Workbench& bench) { flipSelection(bench, axis); }; };
    const auto turn = [](double angle) { return [angle](Workbench& bench) { turnSelection(bench, angle); }; };
    menu.add("arrange.flipX", Command::tr("Flip Horizontally"), "X", flip(Axis::X), placed());
    menu.add("arrange.flipY", Command::tr("Flip Vertically"), "Shift+X", flip(Axis::Y), placed());
    menu.add("arrange.turnRight", Command::tr("Rotate Right"), "Z", turn(pi / 2), placed());
    menu.add("arrange.turnLeft", Command::tr("Rotate Left"), "Shift+Z", turn(-pi / 2), placed());
}

void addAlignments(Menu& menu) {
    const auto align = [&](const char* name, const QString& text, Axis axis, double share) {
        menu.add(name, text, "", [=](Workbench& bench) { alignSelection(bench, axis, share); }, sized(2));
    };
    const auto spread = [&](const char* name, const QString& text, Axis axis) {
        menu.add(name, text, "", [=](Workbench& bench) { distributeSelection(bench, axis); }, sized(3));
    };
    align("arrange.alignLeft", Command::tr("Align Left"), Axis::X, 0);
    align("arrange.alignCenter", Command::tr("Align Centres"), Axis::X, 0.5);
    align("arrange.alignRight", Command::tr("Align Right"), Axis::X, 1);
    align("arrange.alignTop", Command::tr("Align Top"), Axis::Y, 0);
    align("arrange.alignMiddle", Command::tr("Align Middles"), Axis::Y, 0.5);
    align("arrange.alignBottom", Command::tr("Align Bottom"), Axis::Y, 1);
    spread("arrange.distributeX", Command::tr("Distribute Horizontally"), Axis::X);
    spread("arrange.distributeY", Command::tr("Distribute Vertically"), Axis::Y);
}

void addOrder(Menu& menu) {
    const auto restack = [&](const char* name, const QString& text, const char* keys, bool up, bool allTheWay) {
        menu.add(
            name, text, keys, [=](Workbench& bench) { restackSelection(bench, up, allTheWay); },
            selecting({Kind::Compound, Kind::Body, Kind::Image}));
    };
    restack("arrange.raise", Command::tr("Raise"), "PgUp", true, false);
    restack("arrange.lower", Command::tr("Lower"), "PgDown", false, false);
    restack("arrange.top", Command::tr("Raise to Top"), "Home", true, true);
    restack("arrange.bottom", Command::tr("Lower to Bottom"), "End", false, true);
}

void addClipboard(Menu& menu) {
    const auto cut = [](Workbench& bench) {
        copy(bench);
        bench.eraseSelection(Phrase("Cut"));
    };
    menu.add("edit.cut", Command::tr("Cut"), "Ctrl+X", cut, placed());
    menu.add("edit.copy", Command::tr("Copy"), "Ctrl+C", copy, placed());
    menu.add("edit.paste", Command::tr("Paste"), "Ctrl+V", pasting(false), editable);
    menu.add("edit.pasteInPlace", Command::tr("Paste in Place"), "Ctrl+Shift+V", pasting(true), editable);
}

void addCompounds(Menu& menu) {
    const Test solid = selecting({Kind::Compound, Kind::Body});
    menu.add("edit.group", Command::tr("Group into a Compound"), "Ctrl+G", groupSelection, solid);
    menu.add("edit.ungroup", Command::tr("Ungroup"), "Ctrl+Shift+G", ungroupSelection, selecting({Kind::Compound}));
}

void addPrefabs(Menu& menu) {
    menu.add("arrange.instance", Command::tr("Place Prefab Instance"), "Ctrl+Shift+D", placeInstance,
             selecting({Kind::Compound, Kind::Body}));
    menu.add("arrange.goToPrefab", Command::tr("Go to Prefab"), "", goToPrefab, inInstance);
    menu.add("arrange.revert", Command::tr("Revert Overrides"), "", revertSelection, inInstance);
    menu.add("arrange.unpack", Command::tr("Unpack Instance"), "", unpackSelection, inInstance);
}

void addRepeats(Menu& menu) {
    menu.add("arrange.row", Command::tr("Repeat in a Row"), "Ctrl+R", repeatInRow, placed());
    menu.add("arrange.ring", Command::tr("Repeat in a Ring"), "Ctrl+Shift+R", repeatInRing, placed());
}

} // namespace

Commands arrangeCommands() {
    Menu menu;
    for (const auto add : {addClipboard, addCompounds}) {
        menu.section();
        add(menu);
    }
    for (const auto add : {addTurns, addAlignments, addOrder, addRepeats, addPrefabs}) {
        add(menu);
        menu.section();
    }
    for (CommandSpec& spec : menu.commands)
        if (spec.name.startsWith("arrange.align") || spec.name.startsWith("arrange.distribute"))
            spec.submenu = Command::tr("Align and Distribute");
    return std::move(menu.commands);
}

} // namespace topple
