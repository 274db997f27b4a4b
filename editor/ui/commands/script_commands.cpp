#include "commands.h"

#include "behaviours.h"
#include "dock.h"
#include "records.h"
#include "script_files.h"
#include "workspace.h"

namespace topple {
namespace {

void addBehaviourTo(Workspace& workspace) {
    workspace.level()->act([](Workbench& bench) {
        const std::string id = IdMaker(bench.document.scene()).next("behaviour");
        const std::string script = writeNewScript(id, bench.document.path());
        bench.document.edit(Phrase("Add Behaviour"), [&](Scene& scene, Selection& selection) {
            selection = {addBehaviour(scene, selection, id, script)};
        });
    });
    workspace.dock()->show("script");
}

} // namespace

Commands scriptCommands() {
    const auto add = [](Workspace& workspace) {
        if (!workspace.level()->bench().document.path().empty()) return addBehaviourTo(workspace);
        const auto saveFirst = [&workspace] { workspace.save([&workspace] { addBehaviourTo(workspace); }); };
        workspace.prompt()->ask(Command::tr("Save the level first"),
                                Command::tr("A behaviour’s script is a file in the level’s folder."),
                                {{Command::tr("Cancel")}, {Command::tr("Save"), saveFirst}});
    };
    return {{"add.behaviour", Command::tr("Behaviour"), "behaviour", "", add, editable}};
}

} // namespace topple
