#include "commands.h"

#include "workbench.h"

namespace topple {

Commands overlayCommands() {
    // In the order of Overlay.
    const std::array<std::pair<const char*, QString>, overlayCount> names{{
        {"contacts", Command::tr("Contacts")},
        {"normals", Command::tr("Normals")},
        {"impulses", Command::tr("Impulses")},
        {"velocities", Command::tr("Velocities")},
        {"forces", Command::tr("Forces")},
        {"centers", Command::tr("Centres of Mass")},
        {"boxes", Command::tr("Boxes")},
        {"islands", Command::tr("Islands")},
        {"sleep", Command::tr("Sleep")},
        {"jointLoad", Command::tr("Joint Load")},
        {"submerged", Command::tr("Submerged Area")},
        {"trails", Command::tr("Trails")},
    }};
    Commands table;
    for (const auto& [name, text] : names) {
        const auto overlay = static_cast<Overlay>(table.size());
        table.push_back({.name = QString("view.overlay.") + name,
                         .text = text,
                         .run = onLevel([overlay](Workbench& bench) { bench.options.overlays.toggle(overlay); }),
                         .checked = [overlay](Workbench& bench) { return bench.options.overlays.has(overlay); },
                         .submenu = Command::tr("Overlays"),
                         .remembered = true});
    }
    return table;
}

} // namespace topple
