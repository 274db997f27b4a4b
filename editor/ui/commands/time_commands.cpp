#include "commands.h"

#include "preferences.h"
#include "watching.h"
#include "workspace.h"

namespace topple {
namespace {

constexpr std::array speeds{0.1, 0.25, 0.5, 1.0, 2.0, 4.0};
constexpr std::array horizons{1.0, 2.0, 3.0, 5.0, 10.0};

CommandSpec goToEvent(CommandSpec spec, std::optional<std::uint64_t> (*find)(const Playback&)) {
    spec.run = onLevel([find](Workbench& bench) {
        if (const auto step = find(bench.playback)) bench.playback.seek(*step);
    });
    spec.enabled = [find](Workbench& bench) { return find(bench.playback).has_value(); };
    return spec;
}

CommandSpec changeSpeed(CommandSpec spec, int places) {
    spec.run = onLevel([places](Workbench& bench) {
        const std::ptrdiff_t place = std::ranges::lower_bound(speeds, bench.options.speed) - speeds.begin();
        bench.options.speed = speeds[std::clamp<std::ptrdiff_t>(place + places, 0, std::ssize(speeds) - 1)];
    });
    spec.submenu = Command::tr("Speed");
    return spec;
}

CommandSpec choice(const QString& family, const QString& text, double Workbench::Options::* option, double value) {
    return {.name = family + QString::number(value),
            .text = text.arg(value),
            .run = onLevel([option, value](Workbench& bench) { bench.options.*option = value; }),
            .checked = [option, value](Workbench& bench) { return bench.options.*option == value; }};
}

Commands speedCommands() {
    Commands table{
        changeSpeed({.name = "play.slower", .text = Command::tr("Slower"), .keys = "[", .startsGroup = true}, -1),
        changeSpeed({"play.faster", Command::tr("Faster"), "", "]"}, 1)};
    for (const double speed : speeds) {
        table.push_back(choice("play.speed", Command::tr("%1×"), &Workbench::Options::speed, speed));
        table.back().submenu = Command::tr("Speed");
        table.back().startsGroup = speed == speeds.front();
    }
    return table;
}

} // namespace

Commands timeCommands() {
    Commands table{
        {.name = "play.back",
         .text = Command::tr("Step Back"),
         .icon = "step-back",
         .keys = "F7",
         .run = onLevel([](Workbench& bench) { bench.playback.stepBack(); }),
         .enabled = running,
         .startsGroup = true},
        goToEvent({"play.previousEvent", Command::tr("Previous Event"), "event-previous", "Ctrl+F7"}, previousEvent),
        goToEvent({"play.nextEvent", Command::tr("Next Event"), "event-next", "Ctrl+F6"}, nextEvent),
        {"play.rewind", Command::tr("Back to the Start"), "", "",
         onLevel([](Workbench& bench) { bench.playback.seek(0); }), running},
    };
    std::ranges::move(speedCommands(), std::back_inserter(table));
    table.push_back({.name = "play.follow",
                     .text = Command::tr("Follow the Selection"),
                     .icon = "follow",
                     .keys = "F8",
                     .run = onLevel([](Workbench& bench) { bench.options.follow ^= true; }),
                     .checked = [](Workbench& bench) { return bench.options.follow; }});
    return table;
}

Commands ghostCommands() {
    Commands table{
        {.name = "view.ghosts",
         .text = Command::tr("Show Ghost Paths"),
         .icon = "ghost",
         .keys = "Alt+G",
         .run = onLevel([](Workbench& bench) { bench.options.ghosts ^= true; }),
         .checked = [](Workbench& bench) { return bench.options.ghosts; },
         .remembered = true},
        {.name = "view.pinGhosts",
         .text = Command::tr("Pin Ghost Paths"),
         .keys = "Alt+Shift+G",
         .run = onLevel([](Workbench& bench) { bench.ghosts.pinned ^= true; }),
         .enabled = [](Workbench& bench) { return bench.options.ghosts && !bench.ghosts.bodies().empty(); },
         .checked = [](Workbench& bench) { return bench.ghosts.pinned; }},
    };
    const QString family = "view.ghostSeconds";
    for (const double seconds : horizons) {
        CommandSpec spec = choice(family, Command::tr("%1 s Ahead"), &Workbench::Options::ghostSeconds, seconds);
        // Only the last choice is to be remembered.
        spec.run = [family, seconds](Workspace& workspace) {
            for (const double other : horizons)
                if (other != seconds) workspace.preferences()->set("options/" + family + QString::number(other), {});
            workspace.level()->act([seconds](Workbench& bench) { bench.options.ghostSeconds = seconds; });
        };
        spec.remembered = true;
        spec.startsGroup = seconds == horizons.front();
        table.push_back(std::move(spec));
    }
    for (CommandSpec& spec : table) spec.submenu = Command::tr("Ghost Paths");
    return table;
}

} // namespace topple
