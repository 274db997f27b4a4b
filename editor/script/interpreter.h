#pragma once

#include "call.h"
#include "script_files.h"
#include "script_line.h"
#include "watchdog.h"

#include <QJSEngine>

#include <unordered_set>

namespace topple {

/// Takes calls from api.js to the table of the API. Scripts never see it.
class ApiBridge : public QObject {
    Q_OBJECT

public:
    ApiBridge(std::vector<ApiEntry> entries, ScriptStage& stage, const ScriptValues& values)
        : entries_(std::move(entries)), stage_(stage), values_(values) {}

    const std::vector<ApiEntry>& entries() const { return entries_; }
    Q_INVOKABLE QJSValue call(int index, const QJSValue& arguments);

private:
    std::vector<ApiEntry> entries_;
    ScriptStage& stage_;
    const ScriptValues& values_;
};

/// One JavaScript engine, with the API in it and nothing else. Every way into it is watched, and throws ScriptError
/// for whatever goes wrong there.
class Interpreter {
public:
    /// A script that has been run, and the class that it exports.
    struct Module {
        ScriptFile file;
        QJSValue type;
        QJSValue pristine; ///< A snapshot of the class as the script left it.
    };

    /// Who is blamed for an error that has no line of its own.
    struct Culprit {
        const Module* module = nullptr;
        const char* hook = "";
        Key body{};
    };

    /// `more` are added to the API.
    Interpreter(ScriptStage& stage, std::vector<ApiEntry> more, std::uint32_t seed, ScriptConsole console);

    const ScriptValues& values() const { return values_; }
    const QJSValue& pen() const { return pen_; }

    /// Runs the script, unless it has already.
    const Module& load(const std::filesystem::path& script, const std::filesystem::path& sceneFile);
    QJSValue construct(const Module& module, Key body, Key behaviour);
    bool hasHook(const QJSValue& instance, const Culprit& hook);
    QJSValue invoke(const QJSValue& instance, const Culprit& hook, const QJSValue& a = {}, const QJSValue& b = {});
    void forgetParameters();

    /// Of these instances, the classes and the random numbers.
    QJSValue save(const QJSValueList& instances);
    /// An undefined one puts the classes and the random numbers back to the start.
    void restore(const QJSValue& snapshot);

    /// Lines are numbered within a step, so that one which is played again is not told again.
    void beginStep(std::uint64_t step);

private:
    template <class Work>
    QJSValue enter(const Culprit& culprit, const Work& work);
    QJSValue evaluate(const QString& resource, const QJSValueList& arguments);
    QJSValue capture(const QJSValueList& roots);
    [[noreturn]] void fail(const ScriptError& error);
    /// The innermost frame of a stack that is a script's, or else the culprit's own line.
    ScriptLine placeOf(const QString& stack) const;
    void tell(ScriptLine line);

    ScriptStage& stage_;
    ScriptConsole console_;
    QJSEngine engine_;
    ScriptValues values_;
    ApiBridge bridge_;
    QJSValue api_;
    QJSValue invoke_;
    QJSValue pen_;
    QJSValue snapshots_;
    QJSValue firstRandom_;
    std::map<std::filesystem::path, Module> modules_;
    Culprit culprit_;
    std::uint64_t step_ = 0;
    int linesInStep_ = 0;
    bool warnedOfUnsaved_ = false;
    std::unordered_set<std::size_t> told_;
    Watchdog watchdog_{engine_};
};

} // namespace topple
