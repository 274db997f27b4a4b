#include "testing.h"

#include "bench_driver.h"
#include "file_version.h"
#include "recovery_file.h"
#include "temp_folder.h"

#include <csignal>

#include <sys/wait.h>
#include <unistd.h>

using namespace topple;

TEST_CASE("An untitled level can be recovered after its process is killed") {
    const TempFolder folder;
    BenchDriver bench;
    bench.drawBox({0, 0}, {40, 20});
    const pid_t child = fork();
    REQUIRE(child >= 0);
    if (child == 0) {
        RecoveryFile file(folder / "recovery");
        file.write(bench.scene(), {});
        std::raise(SIGKILL);
    }
    waitpid(child, nullptr, 0);

    const std::vector<RecoveryFile> found = RecoveryFile::abandonedIn(folder / "recovery");
    REQUIRE(found.size() == 1);
    const Document recovered = found[0].recover();
    CHECK(serializeScene(recovered.scene(), SceneFormat::Text) == bench.bytes());
    CHECK(recovered.path().empty());
    CHECK(recovered.modified());
}

TEST_CASE("A recovery file is on offer only while no editor holds it, and until it is discarded") {
    const TempFolder folder;
    const std::filesystem::path recovery = folder / "recovery";
    CHECK(RecoveryFile::abandonedIn(recovery).empty());
    {
        RecoveryFile running(recovery);
        running.write(Scene(), folder / "cave.topple");
        CHECK(RecoveryFile::abandonedIn(recovery).empty());
    }
    CHECK_FALSE(std::filesystem::exists(folder / "cave.topple"));
    CHECK(RecoveryFile::abandonedIn(recovery).size() == 1);

    std::vector<RecoveryFile> found = RecoveryFile::abandonedIn(recovery);
    REQUIRE(found.size() == 1);
    CHECK(RecoveryFile::abandonedIn(recovery).empty());
    CHECK(found[0].recover().path() == folder / "cave.topple");
    found[0].discard();
    CHECK(std::filesystem::is_empty(recovery));
}

TEST_CASE("A recovery file that cannot be written says where") {
    const TempFolder folder;
    RecoveryFile file(folder.write("taken", "") / "recovery");
    CHECK_THROWS_WITH(file.write(Scene(), {}), mentions("taken"));
}

TEST_CASE("A file has changed only if its bytes have") {
    using Change = FileVersion::Change;
    const TempFolder folder;
    const std::filesystem::path path = folder.write("level", "one");
    FileVersion version(path);
    auto rewrite = [&, time = std::filesystem::last_write_time(path)](const std::string& bytes) mutable {
        std::filesystem::last_write_time(folder.write("level", bytes), time += std::chrono::seconds(5));
        return version.update();
    };
    CHECK(rewrite("one") == Change::None);
    CHECK(rewrite("two") == Change::Rewritten);
    CHECK(version.update() == Change::None);
    std::filesystem::remove(path);
    CHECK(version.update() == Change::Removed);
    CHECK(rewrite("two") == Change::Rewritten);
}
