#include "tool.h"

#include <array>

namespace topple {

using MakeTool = std::unique_ptr<Tool>(Workbench&);
MakeTool makeVertexTool, makeKnifeTool, makeCapsuleTool, makeRegularTool, makePolylineTool, makeBrushTool;
MakeTool makeSelectTool, makeRectangleTool, makeCircleTool, makePolygonTool, makeFreehandTool;
MakeTool makeGrabTool, makeBlastTool;
MakeTool makePivotTool, makeWeldTool, makeDistanceTool;
MakeTool makeLineTool, makeAngleTool, makeMotorTool, makePulleyTool;
MakeTool makeHingeTool, makeSpringTool, makeWheelTool, makeRopeTool, makeBridgeTool;

std::span<const ToolEntry> toolTable() {
    static constexpr auto table = std::to_array<ToolEntry>({
        {"select", Phrase("Select and Move"), "S", makeSelectTool},
        {"vertices", Phrase("Edit Vertices"), "O", makeVertexTool, false, ToolEntry::When::Editing},
        {"knife", Phrase("Knife"), "K", makeKnifeTool},
        {"hand", Phrase("Hand"), "Shift+H", makeGrabTool, false, ToolEntry::When::Running},
        {"blast", Phrase("Blast"), "Shift+K", makeBlastTool, false, ToolEntry::When::Running},
        {"rectangle", Phrase("Rectangle"), "R", makeRectangleTool, true},
        {"circle", Phrase("Circle"), "C", makeCircleTool},
        {"capsule", Phrase("Capsule"), "Shift+C", makeCapsuleTool},
        {"regular", Phrase("Regular Polygon"), "N", makeRegularTool},
        {"polygon", Phrase("Polygon"), "P", makePolygonTool},
        {"polyline", Phrase("Polyline"), "I", makePolylineTool},
        {"brush", Phrase("Brush"), "B", makeBrushTool},
        {"freehand", Phrase("Freehand"), "H", makeFreehandTool},
        {"pivot", Phrase("Pivot Joint"), "J", makePivotTool, true},
        {"weld", Phrase("Weld Joint"), "W", makeWeldTool},
        {"distance", Phrase("Distance Joint"), "D", makeDistanceTool},
        {"line", Phrase("Line Joint"), "Shift+L", makeLineTool},
        {"angle", Phrase("Angle Joint"), "Shift+A", makeAngleTool},
        {"motor", Phrase("Motor Joint"), "M", makeMotorTool},
        {"pulley", Phrase("Pulley Joint"), "Y", makePulleyTool},
        {"hinge", Phrase("Hinge with Limits"), "Shift+J", makeHingeTool, true},
        {"spring", Phrase("Spring"), "Shift+D", makeSpringTool},
        {"wheel", Phrase("Driven Wheel"), "Shift+W", makeWheelTool},
        {"rope", Phrase("Rope"), "Shift+R", makeRopeTool},
        {"bridge", Phrase("Bridge"), "Shift+B", makeBridgeTool},
    });
    return table;
}

} // namespace topple
