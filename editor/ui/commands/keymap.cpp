#include "keymap.h"

#include "menus.h"
#include "workspace.h"

namespace topple {

std::optional<int> fuzzyScore(const QString& typed, const QString& text) {
    constexpr int wordStart = 8;
    constexpr int adjacent = 6;
    constexpr int none = -1'000'000;
    const QString letters = typed.toCaseFolded().remove(' ');
    const QString folded = text.toCaseFolded();
    if (letters.isEmpty()) return 0;

    // ending[i] is the best score of the letters so far, with the last of them at i.
    QList<int> ending(folded.size(), none);
    for (qsizetype letter = 0; letter < letters.size(); ++letter) {
        QList<int> next(folded.size(), none);
        int earlier = letter == 0 ? 0 : none;
        for (qsizetype i = 0; i < folded.size(); ++i) {
            const bool startsWord = i == 0 || !folded[i - 1].isLetterOrNumber();
            // Letters picked from the middles of several words would match nearly anything.
            const int before = std::max(startsWord || letter == 0 ? earlier : none,
                                        i > 0 && ending[i - 1] != none ? ending[i - 1] + adjacent : none);
            if (folded[i] == letters[letter] && before != none) next[i] = before + (startsWord ? wordStart : 0);
            earlier = std::max(earlier, ending[i]);
        }
        ending = next;
    }
    const int best = ending.empty() ? none : std::ranges::max(ending);
    return best == none ? std::nullopt : std::optional(best);
}

QVariantList Keymap::search(const QString& typed) const {
    std::vector<std::pair<std::tuple<int, bool, qsizetype>, Command*>> found;
    for (Command* command : workspace_->allCommands()) {
        const auto alone = fuzzyScore(typed, command->text());
        const auto placed = fuzzyScore(typed, command->place() + ' ' + command->text());
        if (!placed) continue;
        // Its own words count for more than its menu's, and a short text is the closer fit.
        const int score = std::max(alone ? *alone + 1 : 0, *placed);
        found.push_back({{-score, !command->enabled(), typed.isEmpty() ? 0 : command->text().size()}, command});
    }
    std::stable_sort(found.begin(), found.end(), [](const auto& a, const auto& b) { return a.first < b.first; });
    QVariantList commands;
    for (const auto& entry : found) commands << QVariant::fromValue(entry.second);
    return commands;
}

QString Keymap::keysOf(int key, int modifiers) {
    const QList<int> silent{Qt::Key_Shift,   Qt::Key_Control, Qt::Key_Alt,      Qt::Key_AltGr,   Qt::Key_Meta,
                            Qt::Key_Super_L, Qt::Key_Super_R, Qt::Key_CapsLock, Qt::Key_unknown, 0};
    if (silent.contains(key)) return {};
    const Qt::KeyboardModifiers held = Qt::KeyboardModifiers::fromInt(modifiers) &
                                       (Qt::ShiftModifier | Qt::ControlModifier | Qt::AltModifier | Qt::MetaModifier);
    const Qt::Key pressed = key == Qt::Key_Backtab ? Qt::Key_Tab : static_cast<Qt::Key>(key);
    return QKeySequence(QKeyCombination(held, pressed)).toString();
}

QString Keymap::display(const QString& keys) {
    return QKeySequence(keys).toString(QKeySequence::NativeText);
}

bool Keymap::reserved(const QString& keys) const {
    const QKeySequence sequence(keys);
    const QList<int> needed{Qt::Key_Escape, Qt::Key_Space, Qt::Key_Return, Qt::Key_Enter, Qt::Key_Backspace,
                            Qt::Key_Tab,    Qt::Key_Left,  Qt::Key_Right,  Qt::Key_Up,    Qt::Key_Down};
    if (!(sequence[0].keyboardModifiers() & ~Qt::ShiftModifier) && needed.contains(sequence[0].key())) return true;
    return std::ranges::any_of(Menus::bar(workspace_), [&](const QVariant& menu) {
        return QKeySequence::mnemonic(menu.toMap()["title"].toString()) == sequence;
    });
}

Command* Keymap::holderOf(const QString& keys) const {
    for (Command* command : workspace_->allCommands())
        if (command->keys().contains(keys)) return command;
    return nullptr;
}

void Keymap::give(Command& command, const QStringList& keys) const {
    for (Command* other : workspace_->allCommands()) {
        QStringList kept = other->keys();
        if (kept.removeIf([&](const QString& own) { return keys.contains(own); }) > 0) other->setKeys(kept);
    }
    command.setKeys(keys);
}

void Keymap::bind(Command* command, const QString& keys) const {
    give(*command, keys.isEmpty() ? QStringList() : QStringList{keys});
}

void Keymap::reset(Command* command) const {
    give(*command, command->defaultKeys());
}

void Keymap::resetAll() const {
    for (Command* command : workspace_->allCommands()) command->setKeys(command->defaultKeys());
}

} // namespace topple
