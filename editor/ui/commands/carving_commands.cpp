#include "commands.h"

#include "workbench.h"

namespace topple {

Commands carvingCommands() {
    const auto solids = [](int fewest) {
        return [fewest](Workbench& bench) {
            return editable(bench) && hasSolids(bench.document.scene(), bench.document.selection(), fewest);
        };
    };
    const auto combining = [](Combination how) {
        return onLevel([how](Workbench& bench) { bench.combineSelection(how); });
    };
    const auto inflating = [](int cells) {
        return onLevel([cells](Workbench& bench) { bench.inflateSelection(cells); });
    };
    Commands table{
        {"edit.union", Command::tr("Union"), "union", "Ctrl+U", combining(Combination::Union), solids(2)},
        {"edit.subtract", Command::tr("Subtract"), "subtract", "Ctrl+Shift+U", combining(Combination::Subtract),
         solids(2)},
        {"edit.intersect", Command::tr("Intersect"), "intersect", "Ctrl+I", combining(Combination::Intersect),
         solids(2)},
        {"edit.inflate", Command::tr("Inflate"), "inflate", "Ctrl+]", inflating(1), solids(1)},
        {"edit.deflate", Command::tr("Deflate"), "deflate", "Ctrl+[", inflating(-1), solids(1)},
    };
    table.front().startsGroup = true;
    return table;
}

} // namespace topple
