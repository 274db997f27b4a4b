#pragma once

#include "play_test.h"

#include <QObject>

#include <filesystem>
#include <map>

// The rows of the Tests panel, from a level and what came of its tests.
namespace topple {

/// A level as a test was run on it.
struct TestedLevel {
    Scene scene;
    std::vector<std::filesystem::file_time_type> scriptTimes;

    static TestedLevel of(const Scene& scene);
    /// Whether the test would run the same on both, whatever has become of the other tests.
    bool sameFor(Key test, const TestedLevel& other) const;
};

struct TestOutcome {
    TestedLevel level;
    TestRun run;
    std::optional<Jitter> jitter; ///< Unset if it was not run so.
    std::vector<Slip> slips;
};

using TestOutcomes = std::map<Key, TestOutcome>;

/// A test, one of its checks, or a run of it with jitter that failed.
struct TestRow {
    Q_GADGET
    Q_PROPERTY(QString name MEMBER name)
    Q_PROPERTY(QString label MEMBER label)
    Q_PROPERTY(QString result MEMBER result)
    Q_PROPERTY(QString status MEMBER status)
    Q_PROPERTY(bool stale MEMBER stale)
    Q_PROPERTY(bool heads MEMBER heads)
    Q_PROPERTY(bool removable MEMBER removable)
    Q_PROPERTY(bool selected MEMBER selected)
    Q_PROPERTY(int step MEMBER step)

public:
    QString name; ///< "TEST", "TEST.CHECK" or "TEST.seed7".
    QString label;
    QString result;
    QString status; ///< "passed", "failed", or empty if it has not been run.
    bool stale = false;
    bool heads = false; ///< Whether it is the test's own row.
    bool removable = true;
    bool selected = false;
    int step = 0; ///< Where its result can be seen; 0 if nowhere.

    Key test{};
    Ref ref;                ///< What a click selects.
    std::uint32_t seed = 0; ///< 0 without jitter.
};

std::vector<TestRow> testRows(const TestedLevel& level, const TestOutcomes& outcomes);

} // namespace topple
