#include "problems.h"

#include "scene_changes.h"
#include "scene_limits.h"
#include "text.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <unordered_map>

namespace topple::scene {
namespace {

/// Calls `check(record, kind, report)` for each record, shapes included, where `report(field, cause)` adds a problem.
template <class Check>
void inspect(const Scene& scene, std::vector<Problem>& problems, const Check& check) {
    forEachList(scene, [&]<class Record>(std::string_view, Kind kind, const List<Record>& list) {
        for (const Record& record : list) {
            check(record, kind, [&](std::string_view field, std::string cause) {
                problems.push_back({kind, record.key, Key::None, record.id, std::string(field), std::move(cause)});
            });
            if constexpr (std::is_same_v<Record, Body>) {
                for (std::size_t i = 0; i < record.shapes.size(); ++i) {
                    check(record.shapes[i], Kind::Shape, [&](std::string_view field, std::string cause) {
                        problems.push_back({Kind::Shape, record.key, record.shapes[i].key, shapeName(record, i),
                                            std::string(field), std::move(cause)});
                    });
                }
            }
        }
    });
}

template <class Record, class Report>
void checkValues(const Record& record, const Report& report) {
    for (const Field<Record>& field : fieldsOf<Record>()) {
        if (!field.appliesTo(record)) continue;
        if (std::string cause = field.check(field.get(record)); !cause.empty()) report(field.key, std::move(cause));
    }
}

void checkCounts(const Scene& scene, std::size_t ids, std::vector<Problem>& problems) {
    const auto limit = [&](std::string_view what, std::size_t count, std::size_t most) {
        if (count <= most) return;
        problems.push_back({.cause = fmt::format("it has {} {}, over the limit of {}", count, what, most)});
    };
    forEachList(scene, [&](std::string_view key, Kind, const auto& list) { limit(key, list.size(), limits::records); });
    std::size_t shapes = 0;
    for (const Body& body : scene.bodies) shapes += body.shapes.size();
    limit("shapes", shapes, limits::shapes);
    limit("ids", ids + scene.missing.size(), limits::ids);
}

/// Kind::Space stands for any kind.
bool exists(const Scene& scene, Key key, Kind target) {
    const auto suits = [&](Kind kind) { return target == Kind::Space || target == kind; };
    bool found = std::ranges::any_of(builtins(), [&](const Builtin& b) { return b.key == key && suits(b.kind); });
    forEachList(scene, [&](std::string_view, Kind kind, const auto& list) {
        found = found || (suits(kind) && list.find(key));
    });
    return found;
}

std::string whyDangling(const Scene& scene, Key key, Kind target) {
    const Kind kind = target == Kind::Space ? scene.kindOf(key) : target;
    const std::string_view id = scene.idOf(key);
    if (id.empty()) return fmt::format("its {} no longer exists", kind == Kind::Space ? "object" : nameOf(kind));
    return fmt::format("there is no {} {}", nameOf(kind), inQuotes(id));
}

template <class Record, class Report>
void checkReferences(const Scene& scene, const Record& record, const Report& report) {
    forEachReference(record, [&](const FieldInfo& field, Key key) {
        if (key != Key::None) {
            if (!exists(scene, key, field.target)) report(field.key, whyDangling(scene, key, field.target));
        } else if (std::is_same_v<Record, Joint> && field.target == Kind::Body) {
            // A joint is nothing without its bodies; every other reference is optional.
            report(field.key, "it needs a body");
        }
    });
}

/// Adds what `report(field, cause)` is told to the problems, as the space's.
auto spaceReport(std::vector<Problem>& problems) {
    return [&problems](std::string_view field, std::string cause) {
        problems.push_back({.field = std::string(field), .cause = std::move(cause)});
    };
}

/// Reports each cycle of parents once, and each record at which nesting passes the limit.
template <class Record>
void checkParents(const List<Record>& list, Kind kind, std::vector<Problem>& problems) {
    const auto report = [&](const Record& record, std::string cause) {
        problems.push_back({kind, record.key, Key::None, record.id, "parent", std::move(cause)});
    };
    constexpr std::size_t climbing = 0;
    std::unordered_map<Key, std::size_t> depths;
    std::vector<const Record*> path;
    for (const Record& start : list) {
        const Record* record = &start;
        for (; record && depths.emplace(record->key, climbing).second; record = list.find(record->parent)) {
            path.push_back(record);
        }
        std::size_t depth = record ? depths[record->key] : 0;
        if (record && depth == climbing) report(*record, "its parents form a cycle, so it is inside itself");
        for (; !path.empty(); path.pop_back()) {
            depths[path.back()->key] = ++depth;
            if (depth == limits::nesting + 1) {
                report(*path.back(), fmt::format("nesting is over the limit of {} levels", limits::nesting));
            }
        }
    }
}

/// The records that have been added or replaced.
Scene changedSince(const Scene& earlier, const Scene& scene) {
    Scene changed;
    forEachList(changed, [&]<class Record>(std::string_view, Kind, List<Record>& list) {
        for (const Change<Record>& change : listIn<Record>(scene).changesSince(listIn<Record>(earlier))) {
            if (change.after) list.set(*change.after);
        }
    });
    return changed;
}

/// There is no telling which counters a script adds to.
bool mayCount(const Scene& scene, const std::string& counter) {
    const auto counts = [&](const Rule& rule) { return rule.type == Action::Count && rule.counter == counter; };
    return !counter.empty() && (!scene.behaviours.empty() || std::ranges::any_of(scene.rules, counts));
}

} // namespace

std::string Problem::message() const {
    const std::string owner = kind == Kind::Space ? "space" : fmt::format("{} {}", nameOf(kind), inQuotes(id));
    return field.empty() ? fmt::format("{}: {}", owner, cause) : fmt::format("{}, key \"{}\": {}", owner, field, cause);
}

std::vector<Problem> findMalformed(const Scene& scene) {
    std::vector<Problem> problems;
    checkValues(scene.space, spaceReport(problems));

    std::array<std::unordered_map<std::string_view, Kind>, kindCount> owners;
    std::size_t ids = 0;
    inspect(scene, problems, [&](const auto& record, Kind kind, const auto& report) {
        if (std::string cause = checkId(kind, record.id); !cause.empty()) {
            report("id", std::move(cause));
        } else if (!record.id.empty()) {
            ++ids;
            const Kind pool = shareIds(kind, Kind::Body) ? Kind::Body : kind;
            const auto [owner, fresh] = owners.at(static_cast<std::size_t>(pool)).emplace(record.id, kind);
            if (!fresh) report("id", fmt::format("a {} has this id already", nameOf(owner->second)));
        }
        checkValues(record, report);
    });
    checkCounts(scene, ids, problems);
    return problems;
}

std::vector<Problem> findMalformed(const Scene& scene, const Scene& earlier) {
    std::vector<Problem> problems;
    checkValues(scene.space, spaceReport(problems));
    inspect(changedSince(earlier, scene), problems, [](const auto& record, Kind kind, const auto& report) {
        if (std::string cause = checkId(kind, record.id); !cause.empty()) report("id", std::move(cause));
        checkValues(record, report);
    });
    return problems;
}

std::vector<Problem> findBrokenLinks(const Scene& scene) {
    std::vector<Problem> problems;
    checkReferences(scene, scene.space, spaceReport(problems));
    inspect(scene, problems, [&](const auto& record, Kind kind, const auto& report) {
        if (bearsOnPlay(kind)) checkReferences(scene, record, report);
    });
    checkParents(scene.groups, Kind::Group, problems);
    checkParents(scene.compounds, Kind::Compound, problems);
    return problems;
}

std::vector<Problem> findBrokenLinks(const Scene& scene, const Scene& earlier) {
    std::vector<Problem> problems;
    inspect(changedSince(earlier, scene), problems, [&](const auto& record, Kind kind, const auto& report) {
        if (bearsOnPlay(kind)) checkReferences(scene, record, report);
    });
    return problems;
}

std::vector<Problem> findBrokenTests(const Scene& scene) {
    std::vector<Problem> problems;
    const auto reportOn = [&](Kind kind, const auto& record) {
        return [&problems, kind, &record](std::string_view field, std::string cause) {
            // A test may grab the same body many times.
            if (!problems.empty() && problems.back().key == record.key && problems.back().cause == cause) return;
            problems.push_back({kind, record.key, Key::None, record.id, std::string(field), std::move(cause)});
        };
    };
    for (const Test& test : scene.tests) {
        const auto report = reportOn(Kind::Test, test);
        checkReferences(scene, test, report);
        const auto judges = [&](const Check& check) { return check.test == Key::None || check.test == test.key; };
        if (std::ranges::none_of(scene.checks, judges)) report("", "it has no checks, so it proves nothing");
    }
    for (const Check& check : scene.checks) {
        const auto report = reportOn(Kind::Check, check);
        checkReferences(scene, check, report);
        if (check.type == CheckType::Reaches) {
            if (check.body == Key::None) report("body", "it needs a body");
            if (check.other == Key::None) report("other", "it needs a body to reach");
            if (check.other != Key::None && check.other == check.body) report("other", "a body cannot reach itself");
        }
        if (check.type == CheckType::Heard && check.listener == Key::None) report("listener", "it needs a listener");
        if (check.type == CheckType::Counts && !mayCount(scene, check.counter)) {
            report("counter",
                   check.counter.empty() ? "it needs a counter" : "no rule counts " + inQuotes(check.counter));
        }
    }
    return problems;
}

} // namespace topple::scene
