#include "test_rows.h"

#include "field_text.h"
#include "image_paths.h"
#include "qt_text.h"

#include <QCoreApplication>

namespace topple {
namespace {

using Type = scene::CheckType;

class Words {
    Q_DECLARE_TR_FUNCTIONS(TestRow)
};

QString demand(const Scene& scene, const scene::Check& check) {
    const auto name = [&](Key key) { return key == Key::None ? "…" : toQString(scene.idOf(key)); };
    const auto either = [&](const QString& wanted, const QString& forbidden) {
        const QString text = check.never ? forbidden : wanted;
        return check.within ? Words::tr("%1 within %2 s").arg(text, numberText(*check.within)) : text;
    };
    const auto oneOrAll = [&](Key key, const QString& one, const QString& all) {
        return key == Key::None ? all : one.arg(name(key));
    };
    switch (check.type) {
    case Type::Reaches:
        return either(Words::tr("%1 reaches %2").arg(name(check.body), name(check.other)),
                      Words::tr("%1 never reaches %2").arg(name(check.body), name(check.other)));
    case Type::Heard: {
        const QString listener = name(check.listener);
        if (check.atLeast == 1)
            return either(Words::tr("%1 is heard").arg(listener), Words::tr("%1 is never heard").arg(listener));
        return either(Words::tr("%1 is heard %2 times").arg(listener, numberText(check.atLeast)),
                      Words::tr("%1 is heard under %2 times").arg(listener, numberText(check.atLeast)));
    }
    case Type::Counts: {
        const QString counter = check.counter.empty() ? "…" : toQString(check.counter);
        return either(Words::tr("%1 reaches %2").arg(counter, numberText(check.atLeast)),
                      Words::tr("%1 never reaches %2").arg(counter, numberText(check.atLeast)));
    }
    case Type::Won: return either(Words::tr("The level is won"), Words::tr("The level is never won"));
    case Type::Lost: return either(Words::tr("The level is lost"), Words::tr("The level is never lost"));
    case Type::Holds: return oneOrAll(check.joint, Words::tr("%1 never breaks"), Words::tr("No joint breaks"));
    case Type::Inside:
        return oneOrAll(check.body, Words::tr("%1 stays in bounds"), Words::tr("Nothing leaves the bounds"));
    case Type::Rests: return oneOrAll(check.body, Words::tr("%1 ends at rest"), Words::tr("Everything ends at rest"));
    }
    return {};
}

void show(TestRow& row, const Finding& finding) {
    row.status = finding.held ? "passed" : "failed";
    row.result = sentence(toQString(finding.text));
    row.step = static_cast<int>(std::min<std::uint64_t>(finding.step, std::numeric_limits<int>::max()));
}

TestRow headingOf(const scene::Test& test, const TestOutcome* outcome) {
    const QString length = Words::tr("%1 · %2 s").arg(toQString(test.id), numberText(test.seconds));
    TestRow row{.name = toQString(test.id), .label = length, .heads = true, .test = test.key};
    row.ref = {Kind::Test, test.key};
    if (!test.input.empty()) row.label = Words::tr("%1 · inputs: %2").arg(length, QString::number(test.input.size()));
    if (!outcome) {
        row.result = Words::tr("Not run yet");
    } else if (const Finding* failure = outcome->run.failure()) {
        show(row, *failure);
        if (failure->check != Key::None) row.result = Words::tr("Failed");
    } else {
        row.status = "passed";
        row.result = Words::tr("Passed");
        if (const auto& jitter = outcome->jitter) {
            row.result = Words::tr("Passed. With %1 px of jitter it works in %2 of %3 runs")
                             .arg(numberText(jitter->pixels))
                             .arg(jitter->runs - std::ssize(outcome->slips))
                             .arg(jitter->runs);
        }
    }
    return row;
}

std::vector<TestRow> rowsOf(const Scene& scene, const scene::Test& test, const TestOutcome* outcome) {
    std::vector rows{headingOf(test, outcome)};
    const QString prefix = rows[0].name + '.';
    for (const scene::Check& check : checksOf(scene, test.key)) {
        TestRow& row = rows.emplace_back(TestRow{.name = prefix + toQString(check.id), .label = demand(scene, check)});
        row.test = test.key;
        row.ref = {Kind::Check, check.key};
        if (check.test == Key::None && scene.tests.size() > 1) row.label = Words::tr("%1 (all tests)").arg(row.label);
        if (!outcome) continue;
        const std::vector<Finding>& findings = outcome->run.findings;
        if (const auto found = std::ranges::find(findings, check.key, &Finding::check); found != findings.end())
            show(row, *found);
    }
    if (!outcome) return rows;
    for (const Slip& slip : outcome->slips) {
        TestRow row{.name = prefix + "seed" + QString::number(slip.seed),
                    .label = Words::tr("With jitter, seed %1").arg(slip.seed),
                    .removable = false,
                    .test = test.key,
                    .ref = {Kind::Test, test.key},
                    .seed = slip.seed};
        show(row, slip.failure);
        rows.push_back(std::move(row));
    }
    return rows;
}

} // namespace

TestedLevel TestedLevel::of(const Scene& scene) {
    TestedLevel level{scene};
    for (const scene::Behaviour& behaviour : scene.behaviours) {
        std::error_code absent;
        level.scriptTimes.push_back(last_write_time(fileOf(behaviour.script), absent));
    }
    return level;
}

bool TestedLevel::sameFor(Key test, const TestedLevel& other) const {
    const scene::Test* ours = scene.tests.find(test);
    const scene::Test* theirs = other.scene.tests.find(test);
    Scene rest = scene;
    rest.tests = other.scene.tests;
    rest.checks = other.scene.checks;
    return ours && theirs && *ours == *theirs && checksOf(scene, test) == checksOf(other.scene, test) &&
           scriptTimes == other.scriptTimes && rest == other.scene;
}

std::vector<TestRow> testRows(const TestedLevel& level, const TestOutcomes& outcomes) {
    const Scene& scene = level.scene;
    std::vector<TestRow> rows;
    for (const scene::Test& test : scene.tests) {
        const auto found = outcomes.find(test.key);
        const TestOutcome* outcome = found == outcomes.end() ? nullptr : &found->second;
        const bool stale = outcome && !level.sameFor(test.key, outcome->level);
        for (TestRow& row : rowsOf(scene, test, outcome)) {
            row.stale = stale;
            if (stale) row.step = 0;
            if (stale && row.heads) row.result = Words::tr("Changed since it was run");
            rows.push_back(std::move(row));
        }
    }
    for (const scene::Check& check : scene.checks) {
        if (check.test == Key::None ? !scene.tests.empty() : scene.tests.find(check.test) != nullptr) continue;
        rows.push_back({.name = toQString(check.id),
                        .label = demand(scene, check),
                        .result = Words::tr("It is in no test"),
                        .ref = {Kind::Check, check.key}});
    }
    return rows;
}

} // namespace topple
