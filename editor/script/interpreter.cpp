#include "interpreter.h"

#include "text.h"

#include <QFile>
#include <QRegularExpression>
#include <QUrl>

namespace topple {
namespace {

using Tone = ScriptLine::Tone;

constexpr int maxLinesInStep = 200;

std::vector<ApiEntry> wholeApi(std::vector<ApiEntry> api) {
    for (const auto& part : {bodyApi(), jointApi(), gameApi(), drawingApi()})
        api.insert(api.end(), part.begin(), part.end());
    return api;
}

std::filesystem::path fileAt(const QString& url) {
    return QUrl(url).toLocalFile().toStdU16String();
}

} // namespace

QJSValue ApiBridge::call(int index, const QJSValue& arguments) {
    const ApiEntry& entry = entries_.at(static_cast<std::size_t>(index));
    try {
        const bool changes = entry.form == ApiEntry::Form::Setter || entry.form == ApiEntry::Form::Action;
        if (changes && stage_.inPreListener)
            throw Error("onPre runs inside the step, and may not change the level; do it in onBegin or update");
        if (!stage_.simulation && *entry.owner != '\0')
            throw Error("the level has not started while a script is loading; do it in init");
        return entry.run({stage_, values_, arguments});
    } catch (const std::exception& error) {
        const QString cause = error.what();
        values_.engine->throwError(cause.startsWith(entry.name) ? cause : entry.name + (": " + cause));
        return {};
    }
}

Interpreter::Interpreter(ScriptStage& stage, std::vector<ApiEntry> more, std::uint32_t seed, ScriptConsole console)
    : stage_(stage),
      console_(std::move(console)),
      bridge_(wholeApi([&] {
                  more.emplace_back("", "say", ApiEntry::Form::Question, [this](const Call& call) {
                      ScriptLine line = placeOf(QString::fromStdString(call(2, "stack").text()));
                      line.tone = static_cast<Tone>(call(0, "tone").number(0, 2));
                      line.text = call(1, "text").text();
                      tell(std::move(line));
                  });
                  more.emplace_back("", "warnOfUnsaved", ApiEntry::Form::Question, [this](const Call&) {
                      if (!std::exchange(warnedOfUnsaved_, true))
                          tell({Tone::Warning,
                                "a behaviour keeps a generator, WeakMap or WeakSet, which cannot be rewound"});
                  });
                  return std::move(more);
              }()),
              stage, values_) {
    values_.engine = &engine_;
    QJSValue members = engine_.newArray();
    quint32 count = 0;
    for (const ApiEntry& entry : bridge_.entries()) {
        members.setProperty(count++, values_.object({{"owner", QString(entry.owner)},
                                                     {"name", QString(entry.name)},
                                                     {"form", static_cast<int>(entry.form)}}));
    }
    QJSEngine::setObjectOwnership(&bridge_, QJSEngine::CppOwnership);
    api_ = evaluate(":/script/api.js", {engine_.globalObject(), engine_.newQObject(&bridge_), members, seed});
    snapshots_ = evaluate(":/script/snapshot.js", {api_.property("isConstant"), api_.property("warnOfUnsaved")});
    values_.makeVector = api_.property("makeVector");
    values_.makeBody = api_.property("makeBody");
    values_.makeJoint = api_.property("makeJoint");
    invoke_ = api_.property("invoke");
    pen_ = api_.property("g");
    firstRandom_ = capture({api_.property("random")});
}

template <class Work>
QJSValue Interpreter::enter(const Culprit& culprit, const Work& work) {
    culprit_ = culprit;
    const Watchdog::Watch watch(watchdog_);
    QJSValue result = work();
    const bool threw = engine_.hasError();
    if (threw) result = engine_.catchError();
    if (!threw && !result.isError() && !engine_.isInterrupted()) return result;

    // Reading an Error may run a script's getter, so that too is done under the watch.
    QString cause = result.isError() ? result.property("message").toString() : "it threw " + result.toString();
    // The call that overflows the stack has not reached a line yet.
    const int skipped = cause.startsWith("Maximum call stack") ? 1 : 0;
    ScriptLine line = placeOf(result.property("stack").toString().section('\n', skipped));
    if (cause == "Type error")
        cause += "; is a method misspelt, or is it setting part of a vector, which never changes?";
    if (const QString url = result.property("fileName").toString();
        result.errorType() == QJSValue::SyntaxError && url.startsWith("file:")) {
        line.file = fileAt(url);
        line.line = result.property("lineNumber").toInt();
    }
    if (engine_.isInterrupted()) {
        line = placeOf({});
        cause = QString(*culprit.hook != '\0' ? culprit.hook : "the script") +
                " ran for most of a second, and was stopped; is there an endless loop?";
    }
    std::string text = cause.toStdString();
    if (culprit.body != Key::None) text += " (on " + inQuotes(stage_.scene().idOf(culprit.body)) + ")";
    fail({text, line.file, line.line});
}

QJSValue Interpreter::evaluate(const QString& resource, const QJSValueList& arguments) {
    QFile file(resource);
    if (!file.open(QFile::ReadOnly)) throw Error(resource.toStdString() + " is missing from this build");
    const QJSValue function = enter({}, [&] { return engine_.evaluate(file.readAll(), resource); });
    return enter({}, [&] { return function.call(arguments); });
}

void Interpreter::fail(const ScriptError& error) {
    ScriptLine line = error.line();
    line.step = step_;
    if (console_) console_(line);
    throw error;
}

ScriptLine Interpreter::placeOf(const QString& stack) const {
    static const QRegularExpression frame("@(file:.*):(\\d+)$", QRegularExpression::MultilineOption);
    if (const auto match = frame.match(stack); match.hasMatch())
        return {.file = fileAt(match.captured(1)), .line = match.captured(2).toInt()};
    if (!culprit_.module) return {};
    const ScriptFile& file = culprit_.module->file;
    if (*culprit_.hook == '\0') return {.file = file.path};
    return {.file = file.path, .line = file.lineOf(QString("(?<![.\\w])%1\\s*\\(.*\\{").arg(culprit_.hook))};
}

void Interpreter::beginStep(std::uint64_t step) {
    step_ = step;
    linesInStep_ = 0;
}

void Interpreter::tell(ScriptLine line) {
    if (!console_ || linesInStep_ > maxLinesInStep) return;
    if (linesInStep_++ == maxLinesInStep) line.text = "the rest of this step's lines are left out";
    line.step = step_;
    if (told_.insert(qHashMulti(0, quint64{step_}, linesInStep_, std::hash<std::string>()(line.text))).second)
        console_(line);
}

const Interpreter::Module& Interpreter::load(const std::filesystem::path& script,
                                             const std::filesystem::path& sceneFile) {
    if (const auto loaded = modules_.find(script); loaded != modules_.end()) return loaded->second;
    std::vector<ScriptFile> files;
    try {
        files = readScript(script, sceneFile);
    } catch (const ScriptError& error) {
        fail(error);
    }
    const char* variable = R"(^(export +)?(let |var |const +\w+ *= *(\[\s*\]|\{\s*\}|new (Map|Set)\(\))))";
    for (const ScriptFile& file : files) {
        if (const int line = file.lineOf(variable); line > 0)
            tell({Tone::Warning, "a variable outside the class is not rewound or restarted; keep it on `this`",
                  file.path, line});
    }

    // Loading happens once however often the step is played, so it must use up none of the run's random numbers.
    QJSValue random = api_.property("random");
    const QJSValue state = random.property("state");
    Module module{files.front()};
    const QString name = QString::fromStdU16String(module.file.path.generic_u16string());
    const QJSValue exports = enter({&module}, [&] { return engine_.importModule(name); });
    module.type = enter({&module}, [&] { return api_.property("classOf").call({exports}); });
    module.pristine = capture({module.type});
    random.setProperty("state", state);
    return modules_[script] = std::move(module);
}

QJSValue Interpreter::construct(const Module& module, Key body, Key behaviour) {
    return enter({&module, "constructor", body}, [&] {
        return api_.property("construct").call({module.type, static_cast<uint>(body), static_cast<uint>(behaviour)});
    });
}

bool Interpreter::hasHook(const QJSValue& instance, const Culprit& hook) {
    return enter(hook, [&] { return api_.property("has").call({instance, QString(hook.hook)}); }).toBool();
}

QJSValue Interpreter::invoke(const QJSValue& instance, const Culprit& hook, const QJSValue& a, const QJSValue& b) {
    return enter(hook, [&] { return invoke_.call({instance, QString(hook.hook), a, b}); });
}

void Interpreter::forgetParameters() {
    api_.property("forgetParameters").call();
}

QJSValue Interpreter::capture(const QJSValueList& roots) {
    return enter({.hook = "saving the behaviours' data"}, [&] {
        QJSValue array = engine_.newArray();
        for (quint32 i = 0; i < roots.size(); ++i) array.setProperty(i, roots[i]);
        return snapshots_.property("save").call({array});
    });
}

QJSValue Interpreter::save(const QJSValueList& instances) {
    QJSValueList roots = instances;
    roots << api_.property("random");
    for (const auto& [path, module] : modules_) roots << module.type;
    return capture(roots);
}

void Interpreter::restore(const QJSValue& snapshot) {
    const auto putBack = [this](const QJSValue& records) {
        enter({.hook = "restoring the behaviours' data"},
              [&] { return snapshots_.property("restore").call({records}); });
    };
    // A class may have been loaded since the snapshot.
    for (const auto& [path, module] : modules_) putBack(module.pristine);
    putBack(snapshot.isUndefined() ? firstRandom_ : snapshot);
    forgetParameters();
}

} // namespace topple
