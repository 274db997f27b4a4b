#include "tool.h"

#include <array>

namespace topple {

using MakeTool = std::unique_ptr<Tool>(Workbench&);
MakeTool makeSelectTool, makeRectangleTool, makeCircleTool, makePolygonTool, makeFreehandTool;
MakeTool makePivotTool, makeWeldTool, makeDistanceTool;

std::span<const ToolEntry> toolTable() {
    static constexpr auto table = std::to_array<ToolEntry>({
        {"select", Phrase("Select and Move"), "S", makeSelectTool},
        {"rectangle", Phrase("Rectangle"), "R", makeRectangleTool, true},
        {"circle", Phrase("Circle"), "C", makeCircleTool},
        {"polygon", Phrase("Polygon"), "P", makePolygonTool},
        {"freehand", Phrase("Freehand"), "H", makeFreehandTool},
        {"pivot", Phrase("Pivot Joint"), "J", makePivotTool, true},
        {"weld", Phrase("Weld Joint"), "W", makeWeldTool},
        {"distance", Phrase("Distance Joint"), "D", makeDistanceTool},
    });
    return table;
}

} // namespace topple
