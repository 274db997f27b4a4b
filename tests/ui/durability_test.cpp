#include "files.h"
#include "qt_text.h"
#include "recovery_file.h"
#include "testing.h"
#include "window_driver.h"

#include <topple/scene_file.h>

#include <QDateTime>
#include <QProcess>
#include <QTest>

#include <csignal>
#include <iostream>
#include <random>

#include <sys/resource.h>
#include <unistd.h>

using namespace topple;

namespace {

constexpr int bodyCount = 1500;

Scene crates() {
    Scene scene;
    for (int i = 0; i < bodyCount; ++i) {
        scene.bodies.set({.key = scene.newKey(),
                          .id = "crate" + std::to_string(i),
                          .position = {i * 30.0, 0},
                          .shapes = {{.key = scene.newKey(), .radius = 10}}});
    }
    return scene;
}

/// Each edit writes the time into the level, so that any copy of it tells how old it is.
void stamp(WindowDriver& editor) {
    editor.workspace().level()->act([](Workbench& bench) {
        bench.document.edit(Phrase("Edit"), [](Scene& scene, Selection&) {
            scene.space.custom = {{"edited", static_cast<double>(QDateTime::currentMSecsSinceEpoch())}};
        });
    });
}

double stampOf(const Scene& scene) {
    CHECK(scene.bodies.size() == bodyCount);
    const double* edited = scene::findProperty<double>(scene.space.custom, "edited");
    return edited ? *edited : 0;
}

/// While it lives, no file can grow past a few bytes, as on a full disk.
class FullDisk {
public:
    FullDisk() {
        std::signal(SIGXFSZ, SIG_IGN);
        getrlimit(RLIMIT_FSIZE, &usual_);
        const rlimit tiny{64, usual_.rlim_max};
        setrlimit(RLIMIT_FSIZE, &tiny);
    }
    FullDisk(const FullDisk&) = delete;
    FullDisk& operator=(const FullDisk&) = delete;
    ~FullDisk() { setrlimit(RLIMIT_FSIZE, &usual_); }

private:
    rlimit usual_{};
};

/// Permissions do not bind root, so root becomes nobody meanwhile.
class ReadOnlyFolder {
public:
    explicit ReadOnlyFolder(std::filesystem::path folder) : folder_(std::move(folder)) {
        std::filesystem::permissions(folder_, std::filesystem::perms(0555));
        if (wasRoot_) REQUIRE(setresuid(65534, 65534, 0) == 0);
    }
    ReadOnlyFolder(const ReadOnlyFolder&) = delete;
    ReadOnlyFolder& operator=(const ReadOnlyFolder&) = delete;
    ~ReadOnlyFolder() {
        if (wasRoot_ && setresuid(0, 0, 0) != 0) std::abort();
        std::error_code ignored;
        std::filesystem::permissions(folder_, std::filesystem::perms(0700), ignored);
    }

private:
    std::filesystem::path folder_;
    bool wasRoot_ = geteuid() == 0;
};

} // namespace

TEST_CASE("An editor that edits until it is killed", "[.victim]") {
    const QDir folder(qEnvironmentVariable("TOPPLE_VICTIM_FOLDER"));
    const bool saves = qEnvironmentVariableIsSet("TOPPLE_VICTIM_SAVES");
    WindowDriver editor(folder.filePath("level.topple"), {960, 540}, folder.filePath("recovery"));
    std::cout << "editing" << std::endl; // NOLINT(performance-avoid-endl): the other process waits for it.
    for (const QDeadlineTimer orphaned(60'000); !orphaned.hasExpired();) {
        stamp(editor);
        if (saves) editor.workspace().save();
        QTest::qWait(saves ? 0 : 50);
    }
    FAIL("it was not killed");
}

TEST_CASE("Killing the editor in a save or an autosave leaves whole files, and little to redo", "[kills]") {
    const int kills = std::max(4, qEnvironmentVariableIntValue("TOPPLE_KILLS"));
    std::mt19937 dice(1);
    int inMidWrite = 0;
    double mostLostMs = 0;
    for (int kill = 0; kill < kills; ++kill) {
        const QTemporaryDir home;
        const std::filesystem::path folder = toPath(home.path());
        saveScene(crates(), folder / "level.topple");
        const bool saves = kill % 2 == 0;
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("QT_QPA_PLATFORM", "offscreen");
        environment.insert("TMPDIR", home.path());
        environment.insert("TOPPLE_VICTIM_FOLDER", home.path());
        if (saves) environment.insert("TOPPLE_VICTIM_SAVES", "1");
        QProcess victim;
        victim.setProcessEnvironment(environment);
        victim.start("/proc/self/exe", {"[.victim]"});
        while (!victim.readAllStandardOutput().contains("editing")) REQUIRE(victim.waitForReadyRead(60'000));
        const auto began = static_cast<double>(QDateTime::currentMSecsSinceEpoch());

        // A write is a small part of the time, so half of the kills lie in wait for one.
        const QDir written(saves ? home.path() : home.filePath("recovery"));
        const auto isWriting = [&] {
            return !QDir(written.path()).entryList({".topple-saving-*"}, QDir::Files | QDir::Hidden).empty();
        };
        usleep(dice() % (saves ? 300'000 : 2'000'000));
        for (const QDeadlineTimer patience(3000); kill % 4 < 2 && !isWriting() && !patience.hasExpired();) usleep(50);
        victim.kill();
        const auto killed = static_cast<double>(QDateTime::currentMSecsSinceEpoch());
        REQUIRE(victim.waitForFinished());
        inMidWrite += isWriting() ? 1 : 0;

        double kept = std::max(began, stampOf(loadScene(folder / "level.topple")));
        for (const RecoveryFile& copy : RecoveryFile::abandonedIn(folder / "recovery"))
            kept = std::max(kept, stampOf(copy.recover().scene()));
        mostLostMs = std::max(mostLostMs, killed - kept);
    }
    if (kills > 4) std::cout << inMidWrite << " kills in mid-write; at most " << mostLostMs << " ms of work lost\n";
}

TEST_CASE("A full disk or a read-only folder is explained, and the level stays open and unsaved") {
    WindowDriver editor;
    editor.keys("Ctrl+S");
    editor.enter("files.name", editor.file("level"));
    editor.keys("Ctrl+E");
    editor.keys("Return");
    const std::string saved = readFile(toPath(editor.file("level.topple")));
    const std::string exported = readFile(toPath(editor.file("level.topplebin")));
    stamp(editor);

    const bool full = GENERATE(true, false);
    const auto complaintOf = [&](const char* command) {
        {
            const auto disk = full ? std::make_unique<FullDisk>() : nullptr;
            const auto folder = full ? nullptr : std::make_unique<ReadOnlyFolder>(toPath(editor.file(".")));
            editor.workspace().command(command)->trigger();
        }
        const std::string text = editor.text("prompt.text");
        editor.keys("Esc");
        return text;
    };
    CHECK_THAT(complaintOf("file.save"), mentions(full ? "level.topple: File too large" : "is read-only"));
    CHECK_THAT(complaintOf("file.export"), mentions(full ? "level.topplebin: File too large" : "Permission denied"));
    CHECK(editor.workspace().level()->modified());
    CHECK(readFile(toPath(editor.file("level.topple"))) == saved);
    CHECK(readFile(toPath(editor.file("level.topplebin"))) == exported);
    CHECK(QDir(editor.file(".")).entryList(QDir::Files | QDir::Hidden).size() == 2);
}

TEST_CASE("Steady editing does not put the autosave off, and one that has failed is tried again") {
    const QTemporaryDir home;
    const QDir recovery(home.filePath("recovery"));
    WindowDriver editor({}, {960, 540}, recovery.path());
    writeFileAtomically(toPath(recovery.path()), "in the folder's way");
    REQUIRE(editor.waitFor([&] {
        stamp(editor);
        return editor.workspace().prompt()->title() == "Autosave is not working";
    }));
    QTest::qWait(1500);
    std::filesystem::remove(toPath(recovery.path()));
    CHECK(editor.waitFor([&] { return !QDir(recovery.path()).entryList({"*.topple"}).isEmpty(); }));
}
