#pragma once

#include "draw_list.h"
#include "phrase.h"

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

namespace topple {

class Workbench;

struct Pointer {
    Vec2 position; ///< In the world.
    bool shift = false;
    bool control = false;
    bool alt = false;
};

enum class ToolKey : std::uint8_t { Enter, Backspace };
enum class ToolCursor : std::uint8_t { Arrow, Cross, OpenHand, ClosedHand };

/// A number that can be typed while a tool is chosen.
struct ToolField {
    std::string_view name;
    Phrase label;
    double value = 0;
    double min = 0;
    double max = 0;
    std::function<void(double)> set; ///< Takes a value from `min` to `max`. It lasts as long as the tool.
    std::span<const Phrase> choices; ///< If there are any, the value is the place of one of them.
};

/// A state machine: the pointer and keys go in, and edits of the document come out.
///
/// A tool is cancelled by being replaced with a new one, and the workbench then cancels its gesture too. So it has
/// no code for Esc, and must put up with a `move` or `release` whose `press` it never saw.
class Tool {
public:
    explicit Tool(Workbench& workbench) : bench(workbench) {}
    virtual ~Tool() = default;
    Tool(const Tool&) = delete;
    Tool& operator=(const Tool&) = delete;

    virtual void press(const Pointer&) {}
    /// With the button up or down, and also when a modifier key changes.
    virtual void move(const Pointer&) {}
    virtual void release(const Pointer&) {}
    /// Comes after the second `press`.
    virtual void doubleClick(const Pointer&) {}
    /// Returns whether it had a use for the key.
    virtual bool key(ToolKey) { return false; }
    /// A tool with a selection of its own takes these over from the workbench, by returning true.
    virtual bool nudge(Vec2) { return false; }
    virtual bool deleteSelection() { return false; }
    virtual bool selectAll() { return false; }
    virtual std::vector<ToolField> fields() { return {}; }

    /// Whether it is in the middle of something that Esc would drop.
    virtual bool busy() const = 0;
    /// What the pointer and keys do now, for the status bar.
    virtual Phrase hint() const = 0;
    /// The width and height of what is being drawn, for the status bar.
    virtual std::optional<Vec2> extent() const { return std::nullopt; }
    virtual ToolCursor cursor() const { return ToolCursor::Cross; }
    /// Draws over the level. The painter takes points of the world.
    virtual void draw(Painter&, const Palette&) const {}

protected:
    Workbench& bench;
};

/// A row of the table from which the tool strip, the Tools menu and their shortcuts are made.
struct ToolEntry {
    enum class When : std::uint8_t { Always, Editing, Running };

    std::string_view name; ///< Also its icon's. Its command is "tool." and this.
    Phrase text;
    std::string_view shortcut;
    std::unique_ptr<Tool> (*make)(Workbench&);
    bool startsGroup = false;
    When when = When::Always;
};

/// The first is the one that a level opens with.
std::span<const ToolEntry> toolTable();

} // namespace topple
