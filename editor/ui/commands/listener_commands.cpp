#include "commands.h"

#include "listener_makers.h"
#include "workbench.h"

namespace topple {

Commands listenerCommands() {
    const auto listening = [](const QString& name, const QString& text, CbEvent event) {
        const auto add = [event](Scene& scene, Selection& selection) { selection = {addListener(scene, event)}; };
        return CommandSpec{name,
                           text,
                           "listener",
                           "",
                           onLevel([add](Workbench& bench) { bench.document.edit(Phrase("Add Listener"), add); }),
                           editable};
    };
    const auto addPlatform = [](Workbench& bench) {
        bench.document.edit(Phrase("Add One-Way Platform"), [](Scene& scene, Selection& selection) {
            selection = {addOneWayPlatform(scene, selection)};
        });
    };
    Commands table{
        listening("add.listener", Command::tr("Begin Listener"), CbEvent::Begin),
        listening("add.ongoingListener", Command::tr("Ongoing Listener"), CbEvent::Ongoing),
        listening("add.endListener", Command::tr("End Listener"), CbEvent::End),
        listening("add.preListener", Command::tr("Pre-Listener"), CbEvent::Pre),
        {"add.oneWayListener", Command::tr("One-Way Platform Listener"), "listener", "", onLevel(addPlatform),
         editable},
        listening("add.wakeListener", Command::tr("Wake Listener"), CbEvent::Wake),
        listening("add.sleepListener", Command::tr("Sleep Listener"), CbEvent::Sleep),
        listening("add.breakListener", Command::tr("Break Listener"), CbEvent::Break),
    };
    table.front().startsGroup = true;
    for (CommandSpec& spec : table) spec.submenu = Command::tr("Listener");
    return table;
}

} // namespace topple
