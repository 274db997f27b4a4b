#include "controls.h"

namespace topple {

void Controls::note(const PlayInput& input) {
    if (const auto* button = std::get_if<input::Button>(&input)) {
        button->down ? void(keys_.insert(button->name)) : void(keys_.erase(button->name));
    } else if (const auto* mouse = std::get_if<input::Mouse>(&input)) {
        mouse_ = *mouse;
    } else if (const auto* pull = std::get_if<input::Pull>(&input)) {
        pull_ = *pull;
    } else if (const auto* grab = std::get_if<input::Grab>(&input)) {
        grab_ = *grab;
        pull_.reset();
    } else if (std::holds_alternative<input::Release>(input)) {
        grab_.reset();
    }
}

std::vector<PlayInput> Controls::changesTo(const Controls& wanted) const {
    std::vector<PlayInput> changes;
    for (const std::string& key : keys_)
        if (!wanted.keys_.contains(key)) changes.emplace_back(input::Button{key, false});
    for (const std::string& key : wanted.keys_)
        if (!keys_.contains(key)) changes.emplace_back(input::Button{key, true});
    if (mouse_.point != wanted.mouse_.point || mouse_.down != wanted.mouse_.down) changes.emplace_back(wanted.mouse_);

    if (!wanted.grab_) {
        if (grab_) changes.emplace_back(input::Release{});
        return changes;
    }
    const bool sameGrab = grab_ && grab_->body == wanted.grab_->body && grab_->point == wanted.grab_->point;
    if (!sameGrab) changes.emplace_back(*wanted.grab_);
    if (wanted.pull_ && !(sameGrab && pull_ && pull_->target == wanted.pull_->target))
        changes.emplace_back(*wanted.pull_);
    return changes;
}

bool Controls::isDeliberate(const PlayInput& input) {
    if (const auto* button = std::get_if<input::Button>(&input)) return button->down;
    if (const auto* mouse = std::get_if<input::Mouse>(&input)) return mouse->down;
    return !std::holds_alternative<input::Release>(input);
}

} // namespace topple
