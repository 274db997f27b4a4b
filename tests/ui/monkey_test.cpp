#include "qt_text.h"
#include "task.h"
#include "testing.h"
#include "window_driver.h"

#include <topple/scene_file.h>

#include <QCoreApplication>
#include <QTest>

#include <random>

using namespace topple;

namespace {

/// Works the editor at random, on a copy of the samples. Files go only to its own folder.
class Monkey {
public:
    Monkey(WindowDriver& editor, unsigned seed) : editor_(editor), dice_(seed) {
        std::filesystem::copy(TOPPLE_SCENES, toPath(editor.file("scenes")), std::filesystem::copy_options::recursive);
        samples_ = QDir(editor.file("scenes")).entryInfoList({"*.topple"}, QDir::Files, QDir::Name);
    }

    void act() {
        Workspace& workspace = editor_.workspace();
        const std::size_t choice = roll(100);
        if (workspace.files()->isOpen()) {
            answerFileDialog();
        } else if (workspace.prompt()->isOpen()) {
            workspace.prompt()->answer(static_cast<int>(roll(4)) - 1);
        } else if (workspace.tabs().size() > 4) {
            workspace.close(workspace.tab());
        } else if (choice < 30) {
            editor_.moveTo(pointer_ = nextPoint());
        } else if (choice < 58) {
            useButton();
        } else if (choice < 61) {
            editor_.wheel(pointer_, static_cast<int>(roll(5)) - 2);
        } else if (choice < 76) {
            pressKey();
        } else if (choice < 99 || roll(4) != 0) {
            runCommand(choice < 84 ? "tool." : choice < 88 ? "edit.undo" : choice < 91 ? "play." : "");
        } else {
            workspace.open(samples_[static_cast<qsizetype>(roll(samples_.size()))].filePath());
        }
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        // Most inputs come faster than frames, as a real pointer's do.
        roll(20) == 0 ? QCoreApplication::processEvents() : QCoreApplication::sendPostedEvents();
    }

    void letGo() {
        if (held_ != Qt::NoButton) QTest::mouseRelease(&editor_.window(), std::exchange(held_, {}), {}, pointer_);
    }

private:
    std::size_t roll(std::size_t sides) { return dice_() % sides; }
    int upTo(int limit) { return static_cast<int>(roll(static_cast<std::size_t>(limit))); }

    /// Mostly near the last, or on the canvas.
    QPoint nextPoint() {
        const QSize size = editor_.window().size();
        const std::size_t choice = roll(10);
        if (choice < 3) return {upTo(size.width()), upTo(size.height())};
        if (choice < 6) return {300 + upTo(size.width() - 620), 80 + upTo(size.height() / 2)};
        return {std::clamp(pointer_.x() + upTo(81) - 40, 0, size.width() - 1),
                std::clamp(pointer_.y() + upTo(81) - 40, 0, size.height() - 1)};
    }

    Qt::KeyboardModifiers modifiers() {
        constexpr std::array some{Qt::ShiftModifier, Qt::ControlModifier, Qt::AltModifier};
        return roll(5) == 0 ? some.at(roll(some.size())) : Qt::NoModifier;
    }

    void useButton() {
        if (held_ != Qt::NoButton) return letGo();
        if (roll(12) == 0) return QTest::mouseDClick(&editor_.window(), Qt::LeftButton, {}, pointer_);
        held_ = roll(10) > 0 ? Qt::LeftButton : roll(2) == 0 ? Qt::RightButton : Qt::MiddleButton;
        QTest::mousePress(&editor_.window(), held_, modifiers(), pointer_);
    }

    void pressKey() {
        constexpr std::array keys{Qt::Key_Escape,    Qt::Key_Escape, Qt::Key_Return, Qt::Key_Return, Qt::Key_Delete,
                                  Qt::Key_Backspace, Qt::Key_Tab,    Qt::Key_Space,  Qt::Key_Left,   Qt::Key_Right,
                                  Qt::Key_Up,        Qt::Key_Down,   Qt::Key_Minus,  Qt::Key_Comma};
        const std::size_t choice = roll(4);
        const Qt::Key key = choice < 2    ? keys.at(roll(keys.size()))
                            : choice == 2 ? static_cast<Qt::Key>(Qt::Key_0 + upTo(10))
                                          : static_cast<Qt::Key>(Qt::Key_A + upTo(26));
        QTest::keyClick(&editor_.window(), key, key == Qt::Key_Q ? Qt::NoModifier : modifiers());
    }

    /// By its shortcut if it has one, so that a dialog keeps it out as it would a user.
    void runCommand(const QString& prefix) {
        const QVariantList commands = editor_.workspace().commandsIn(prefix);
        auto* command = commands[static_cast<qsizetype>(roll(commands.size()))].value<Command*>();
        if (command->name() == "file.quit") return;
        if (!command->keys().isEmpty()) return QTest::keySequence(&editor_.window(), QKeySequence(command->keys()[0]));
        if (!editor_.workspace().saving()->busy()) command->trigger();
    }

    void answerFileDialog() {
        Workspace& workspace = editor_.workspace();
        if (workspace.prompt()->isOpen()) return workspace.prompt()->answer(upTo(2));
        if (roll(2) == 0) return workspace.files()->cancel();
        workspace.files()->offer(editor_.file("scenes/monkey" + QString::number(roll(3))));
    }

    WindowDriver& editor_;
    std::mt19937 dice_;
    QFileInfoList samples_;
    QPoint pointer_{640, 300};
    Qt::MouseButton held_ = Qt::NoButton;
};

int setting(const char* name, int usual) {
    return qEnvironmentVariableIsSet(name) ? qEnvironmentVariableIntValue(name) : usual;
}

} // namespace

TEST_CASE("Random input never crashes the editor, makes it warn, or leaves a level that cannot be saved", "[monkey]") {
    constexpr int inputsAWindow = 2500;
    auto seed = static_cast<unsigned>(setting("TOPPLE_MONKEY_SEED", 1));
    for (int left = setting("TOPPLE_MONKEY_INPUTS", 1500); left > 0; ++seed) {
        INFO("seed " << seed);
        WindowDriver editor({}, {1100, 640});
        Monkey monkey(editor, seed);
        for (int input = 1; input <= inputsAWindow && left > 0 && editor.isOpen(); ++input, --left) {
            monkey.act();
            if (input % 100 == 0) CHECK_NOTHROW(parseScene(serializeScene(editor.scene(), SceneFormat::Text)));
        }
        monkey.letGo();
    }
}
