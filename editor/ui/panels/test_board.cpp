#include "test_board.h"

#include "field_text.h"
#include "jitter.h"
#include "open_level.h"
#include "qt_text.h"
#include "recording.h"
#include "records.h"
#include "script_loader.h"
#include "test_edits.h"

namespace topple {
namespace {

constexpr double mostJitter = 1000; // px

TestOutcomes runEach(const TestedLevel& level, const std::vector<Key>& tests, std::optional<Jitter> jitter,
                     const ScriptLoader& scripts, Task::Progress& progress) {
    const int runsEach = 1 + (jitter ? jitter->runs : 0);
    const double total = runsEach * static_cast<double>(tests.size());
    TestOutcomes outcomes;
    for (const Key key : tests) {
        double done = runsEach * static_cast<double>(outcomes.size());
        const auto ran = [&] { progress.share = ++done / total; };
        const scene::Test& test = *level.scene.tests.find(key);
        TestOutcome& outcome = outcomes[key] = {level, runTest(level.scene, test, scripts, progress.stop)};
        ran();
        if (!jitter || outcome.run.failure()) continue;
        outcome.jitter = jitter;
        outcome.slips = runJittered(level.scene, test, *jitter, scripts, progress.stop, ran);
    }
    return outcomes;
}

} // namespace

TestBoard::TestBoard(OpenLevel& level) : RowModel(TestRow::staticMetaObject), level_(level) {
    connect(&level, &OpenLevel::changed, this, &TestBoard::follow);
    follow();
}

QStringList TestBoard::checkTypes() {
    return {tr("A Body Reaches Another"), tr("A Listener Is Heard"),     tr("A Counter Reaches a Number"),
            tr("The Level Is Won"),       tr("The Level Is Never Lost"), tr("Joints Never Break"),
            tr("Bodies Stay in Bounds"),  tr("Bodies End at Rest")};
}

void TestBoard::follow() {
    const Document& document = level_.bench().document;
    notePlayback();
    if (document.inGesture() || (rows_.empty() && document.scene().tests.empty() && document.scene().checks.empty()))
        return;
    // A selection of many is none of ours, and would be dear to compare.
    const Selection selected = document.selection().size() == 1 ? document.selection() : Selection();
    const bool sameScene = document.scene() == seen_.scene;
    TestedLevel now = sameScene && level_.running() ? seen_ : TestedLevel::of(document.scene());
    if (sameScene && now.scriptTimes == seen_.scriptTimes && selected == selected_) return;
    seen_ = std::move(now);
    selected_ = selected;
    showRows();
}

void TestBoard::notePlayback() {
    const Playback& playback = level_.bench().playback;
    const bool sameRun = std::exchange(following_, playback.frame() != nullptr);
    if (!following_) return;
    const bool had = hasRun();
    // While the run only grows, so does its log.
    const bool grown = sameRun && playback.state() == Playback::State::Playing &&
                       playback.frame()->step == playback.end() && playback.end() >= played_.steps &&
                       playback.log().size() >= played_.log.size();
    if (!grown) played_ = {.wonAt = sameRun && playback.end() >= played_.steps ? played_.wonAt : std::nullopt};
    played_.log.insert(played_.log.end(), playback.log().begin() + std::ssize(played_.log), playback.log().end());
    played_.steps = playback.end();
    if (!played_.wonAt && playback.frame()->outcome == Game::Outcome::Won) played_.wonAt = playback.frame()->step;
    if (had != hasRun()) emit changed();
}

void TestBoard::showRows() {
    std::vector<TestRow> rows = testRows(seen_, outcomes_);
    for (TestRow& row : rows) row.selected = row.seed == 0 && selected_.contains(row.ref);
    replaceRows(static_cast<int>(rows.size()), [&] { rows_ = std::move(rows); });
    emit changed();
}

int TestBoard::countTests(const QString& status) const {
    return static_cast<int>(std::ranges::count_if(
        rows_, [&](const TestRow& row) { return row.heads && !row.stale && row.status == status; }));
}

QString TestBoard::summary() const {
    if (const int passed = countTests("passed"); passed + failures() > 0)
        return tr("%1 passed, %2 failed").arg(passed).arg(failures());
    return {};
}

QString TestBoard::jitterText() const {
    return numberText(jitter_.pixels);
}

void TestBoard::setJitter(const QString& text) {
    if (const double pixels = typedNumber(text); pixels > 0 && pixels <= mostJitter) jitter_.pixels = pixels;
    emit changed();
}

void TestBoard::edit(Phrase label, const std::function<void(Scene&, Selection&)>& change) {
    warning_.clear();
    stopLevel();
    level_.act([&](Workbench& bench) { bench.document.edit(label, change); });
}

void TestBoard::stopLevel() {
    level_.act([](Workbench& bench) {
        bench.interrupt();
        bench.playback.stop();
    });
}

void TestBoard::saveRun() {
    if (!hasRun()) return;
    edit(Phrase("Save Run as Test"), [&](Scene& scene, Selection& selection) {
        Recording recording = recordingOf(scene, played_.log);
        const double tenths = std::ceil(10 * static_cast<double>(played_.steps) / scene.space.stepRate);
        const Ref test = addTest(scene, {.seconds = tenths / 10, .input = std::move(recording.cues)});
        if (played_.wonAt) topple::addCheck(scene, test.key, scene::CheckType::Won, {}, {});
        if (recording.leftOut > 0) warning_ = tr("Edits made while playing cannot be recorded, and were left out.");
        current_ = test.key;
        selection = {test};
    });
}

void TestBoard::addCheck(int type) {
    if (type < 0 || type >= checkTypes().size()) return;
    edit(Phrase("Add Check"), [&](Scene& scene, Selection& selection) {
        if (scene.tests.empty()) addTest(scene, {});
        if (!scene.tests.find(current_)) current_ = scene.tests[scene.tests.size() - 1].key;
        const Aabb extent = level_.bench().index().bounds();
        selection = {topple::addCheck(scene, current_, static_cast<scene::CheckType>(type), selection, extent)};
    });
}

void TestBoard::choose(int row) {
    const TestRow* chosen = rowAt(row);
    if (!chosen) return;
    current_ = chosen->test;
    level_.act([ref = chosen->ref](Workbench& bench) {
        bench.interrupt();
        bench.document.select({ref});
    });
}

void TestBoard::remove(int row) {
    const TestRow* doomed = rowAt(row);
    if (!doomed || !doomed->removable) return;
    edit(doomed->heads ? Phrase("Delete Test") : Phrase("Delete Check"),
         [ref = doomed->ref](Scene& scene, Selection& selection) {
             eraseRecords(scene, {ref});
             selection = {};
         });
}

void TestBoard::run(int row) {
    if (const TestRow* chosen = rowAt(row); chosen && chosen->test != Key::None) start({chosen->test}, std::nullopt);
}

void TestBoard::runAll(bool withJitter) {
    std::vector<Key> tests;
    for (const scene::Test& test : seen_.scene.tests) tests.push_back(test.key);
    start(std::move(tests), withJitter ? std::optional(jitter_) : std::nullopt);
}

void TestBoard::start(std::vector<Key> tests, std::optional<Jitter> jitter) {
    follow();
    std::erase_if(tests, [this](Key test) { return !seen_.scene.tests.find(test); });
    // What scripts print belongs to the run on the canvas, so it is dropped here.
    const ScriptLoader scripts = scriptLoader(level_.bench().document.path(), {});
    task_.start(
        tr("Running play-tests"),
        [level = seen_, tests = std::move(tests), jitter, scripts](Task::Progress& progress) {
            return runEach(level, tests, jitter, scripts, progress);
        },
        [this](TestOutcomes outcomes) {
            outcomes.merge(outcomes_);
            outcomes_ = std::move(outcomes);
            showRows();
            // For the count on the panel's tab.
            emit level_.changed();
        },
        [this](const QString& reason) { emit level_.failed(tr("The tests could not be run"), reason); });
}

void TestBoard::replay(int row) {
    const TestRow* chosen = rowAt(row);
    const scene::Test* test = chosen ? seen_.scene.tests.find(chosen->test) : nullptr;
    if (!test) return;
    Scene scene = seen_.scene;
    if (chosen->seed > 0)
        scene = jittered(scene, outcomes_.at(test->key).jitter.value_or(jitter_).pixels, chosen->seed);
    current_ = test->key;
    const std::vector<Stamped> inputs = inputsOf(*test);
    stopLevel();
    level_.act([&](Workbench& bench) { bench.playback.replay(scene, inputs); });
}

void TestBoard::goToStep(int row) {
    const int step = rowAt(row) ? rowAt(row)->step : 0;
    if (step == 0) return;
    choose(row);
    replay(row);
    level_.act([step](Workbench& bench) { bench.playback.seek(step); });
}

} // namespace topple
