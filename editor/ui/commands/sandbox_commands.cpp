#include "commands.h"

#include "qt_text.h"
#include "settling.h"
#include "task.h"
#include "workspace.h"

#include <topple/error.h>

namespace topple {
namespace {

bool canSettle(Workbench& bench) {
    return selectionEditable(bench) && std::ranges::any_of(bench.document.selection(), [&](Ref ref) {
               const scene::Body* body = bench.document.scene().bodies.find(ref.key);
               return ref.kind == Kind::Compound || (body && body->type == BodyType::Dynamic);
           });
}

void settleSelection(Workspace& workspace) {
    // The task belongs to the level, so neither callback outlives it.
    OpenLevel* level = workspace.level();
    const Scene from = level->bench().document.scene();
    level->settling()->start(
        Command::tr("Settling the selection"),
        [from, records = level->bench().load().records](Task::Progress& progress) {
            return settled(from, records, progress.stop);
        },
        [level, from](const Scene& rested) {
            level->act([&](Workbench& bench) {
                bench.interrupt();
                if (bench.document.scene() != from) throw Error("the level was changed while it was settling");
                bench.document.assign(Phrase("Settle"), rested);
            });
        },
        [level](const QString& reason) { emit level->failed(Command::tr("It did not settle"), sentence(reason)); });
}

} // namespace

Commands sandboxCommands() {
    return {
        {.name = "play.keep",
         .text = Command::tr("Keep This State"),
         .keys = "Ctrl+K",
         .run = onLevel(&Workbench::keepState),
         .enabled = [](Workbench& bench) { return bench.playback.frame() != nullptr; },
         .startsGroup = true},
        {"play.settle", Command::tr("Settle Selection"), "", "Ctrl+Shift+K", settleSelection, canSettle},
    };
}

} // namespace topple
