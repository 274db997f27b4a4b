#include "commands.h"

#include "qt_text.h"
#include "record_names.h"
#include "rule_makers.h"
#include "workbench.h"

namespace topple {
namespace {

std::function<void(Workspace&)> making(void (*make)(Scene&, const Selection&)) {
    return onLevel([make](Workbench& bench) {
        bench.document.edit(Phrase("Give a Role"),
                            [&](Scene& scene, Selection&) { make(scene, bench.selectionWithLoad()); });
    });
}

} // namespace

Commands ruleCommands() {
    Commands table{
        {"add.runner", Command::tr("Player That Runs and Jumps"), "rule", "", making(makeRunner), selectionEditable},
        {"add.vehicle", Command::tr("Player That Drives"), "rule", "", making(makeVehicle), selectionEditable},
        {"add.coin", Command::tr("Coin"), "rule", "", making(makeCoin), selectionEditable},
        {"add.hazard", Command::tr("Hazard"), "rule", "", making(makeHazard), selectionEditable},
        {"add.goal", Command::tr("Goal"), "rule", "", making(makeGoal), selectionEditable},
    };
    for (CommandSpec& spec : table) spec.submenu = Command::tr("Role for the Selection");

    const std::span<const std::string_view> actions = scene::findField(scene::Rule(), "type")->choices;
    for (std::size_t i = 0; i < actions.size(); ++i) {
        const auto add = [i](Workbench& bench) {
            bench.document.edit(Phrase("Add Rule"), [&](Scene& scene, Selection& selection) {
                selection = {addRule(scene, bench.selectionWithLoad(), static_cast<scene::Action>(i))};
            });
        };
        table.push_back(
            {"add." + toQString(actions[i]) + "Rule", choiceName(actions[i]), "rule", "", onLevel(add), editable});
        table.back().submenu = Command::tr("Rule");
    }
    return table;
}

} // namespace topple
