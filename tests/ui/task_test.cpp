#include "task.h"
#include "testing.h"
#include "window_driver.h"

#include <topple/error.h>

#include <QThread>
#include <QThreadPool>

using namespace topple;

namespace {

int untilStopped(Task::Progress& progress) {
    progress.share = 0.25;
    while (!progress.stop.stop_requested()) QThread::msleep(1);
    return -1;
}

} // namespace

TEST_CASE("A task works on another thread, and only its newest request is heard", "[task]") {
    WindowDriver editor;
    auto task = std::make_unique<Task>();
    std::vector<std::string> heard;
    const auto done = [&](int result) { heard.push_back(std::to_string(result)); };
    const auto failed = [&](const QString& reason) { heard.push_back(reason.toStdString()); };
    const auto idle = [&] { return !task->busy(); };

    task->start("First", untilStopped, done, failed);
    CHECK_FALSE(task->slow());
    REQUIRE(editor.waitFor([&] { return task->slow() && task->progress() == 0.25; }));
    task->start("Second", untilStopped, done, failed);
    const auto elsewhere = [ui = QThread::currentThread()](Task::Progress&) { return QThread::currentThread() != ui; };
    task->start("Third", elsewhere, done, failed);
    REQUIRE(editor.waitFor(idle));
    CHECK_FALSE(task->slow());

    task->start("Failing", [](Task::Progress&) -> int { throw Error("no luck"); }, done, failed);
    REQUIRE(editor.waitFor(idle));

    task->start("Cancelled", untilStopped, done, failed);
    task->cancel();
    CHECK(idle());
    task->start("Orphaned", untilStopped, done, failed);
    task.reset();
    QThreadPool::globalInstance()->waitForDone();
    editor.settle();
    CHECK(heard == std::vector<std::string>{"1", "no luck"});
}
