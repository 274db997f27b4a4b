#include "command.h"

#include "workspace.h"

namespace topple {

Command::Command(CommandSpec spec, Workspace& workspace)
    : QObject(&workspace), spec_(std::move(spec)), workspace_(workspace) {}

void Command::trigger() {
    emit workspace_.commandStarting();
    if (enabled()) spec_.run(workspace_);
}

void Command::refresh(Workbench& bench) {
    const State now{spec_.face ? spec_.face(bench) : CommandSpec::Face{spec_.text, spec_.icon},
                    !spec_.enabled || spec_.enabled(bench), 
                    (spec_.checked && spec_.checked(bench)) || (spec_.on && spec_.on(workspace_))};
    if (std::exchange(state_, now) != now) emit changed();
}

} // namespace topple
