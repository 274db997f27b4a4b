#include "script_files.h"

#include "behaviours.h"
#include "files.h"
#include "image_paths.h"
#include "script_line.h"
#include "text.h"

#include <QFile>
#include <QRegularExpression>
#include <QUrl>

#include <map>
#include <set>

namespace topple {
namespace {

namespace fs = std::filesystem;

/// Links that lead back to their own folder give one file ever more names.
constexpr std::size_t maxFiles = 1000;

struct Import {
    QString name;
    int line = 0;
};

int lineAt(const QString& source, qsizetype offset) {
    return 1 + static_cast<int>(QStringView(source).left(offset).count(u'\n'));
}

bool endsLine(QChar letter) {
    return letter == u'\n' || letter == u'\r' || letter == u'\u2028' || letter == u'\u2029';
}

/// The offset of the next thing that is neither space nor a comment.
qsizetype skipBlanks(QStringView text, qsizetype at) {
    while (at < text.size()) {
        if (text.mid(at).startsWith(u"//")) {
            while (at < text.size() && !endsLine(text[at])) ++at;
        } else if (text.mid(at).startsWith(u"/*")) {
            const qsizetype end = text.indexOf(u"*/", at + 2);
            at = end < 0 ? text.size() : end + 2;
        } else if (text[at] <= u' ' || text[at] > u'~') {
            ++at;
        } else {
            break;
        }
    }
    return at;
}

/// True only if it must be: the line starts with `//`, and can be the end of no comment or string that began earlier.
bool isCommentedOut(QStringView text, qsizetype at) {
    qsizetype start = at;
    while (start > 0 && !endsLine(text[start - 1])) --start;
    const QStringView before = text.mid(start, at - start).trimmed();
    return before.startsWith(u"//") && !before.contains(u"*/") && !before.contains(u'`') && !before.contains(u"${") &&
           !text.left(start).trimmed().endsWith(u'\\');
}

/// The engine has no hook on what it imports, so the text is searched first. To miss none, every string that follows
/// `import` or `from` counts, even inside another. One with an escape in it is given whole, backslash and all.
std::vector<Import> importsOf(const QString& source) {
    static const QRegularExpression keyword(R"((?<![\w"'])(import|from))");
    std::vector<Import> imports;
    for (const QRegularExpressionMatch& match : keyword.globalMatch(source)) {
        const qsizetype open = skipBlanks(source, match.capturedEnd());
        if (open >= source.size() || (source[open] != u'"' && source[open] != u'\'')) continue;
        const qsizetype close = source.indexOf(source[open], open + 1);
        const QString name = source.mid(open + 1, close - open - 1);
        const bool unfinished = close < 0 || (name.contains(u'\n') && !name.section(u'\n', 0, 0).contains(u'\\'));
        if (unfinished || isCommentedOut(source, match.capturedStart())) continue;
        imports.push_back({name, lineAt(source, open)});
    }
    return imports;
}

QUrl urlOf(const fs::path& path) {
    return QUrl::fromLocalFile(QString::fromStdU16String(path.generic_u16string()));
}

ScriptFile read(const fs::path& path) {
    std::error_code absent;
    if (!is_regular_file(path, absent)) throw ScriptError("there is no file " + toText(path), path, 0);
    std::string bytes;
    try {
        bytes = readFile(path);
    } catch (const Error& error) {
        throw ScriptError(error.what(), path, 0);
    }
    if (isUtf16(bytes)) throw ScriptError("it is UTF-16; save it as UTF-8", path, 0);
    ScriptFile file{path, QString::fromStdString(bytes)};
    if (const int line = file.lineOf("^<<<<<<< "); line > 0)
        throw ScriptError("a merge conflict is left in the file; resolve it first", path, line);
    return file;
}

fs::path homeOf(const fs::path& script, const fs::path& sceneFile) {
    std::error_code nameless;
    return fs::absolute(sceneFile.empty() ? script : sceneFile, nameless).lexically_normal().parent_path();
}

/// The first of `folder`, `folder`/`stem`-scripts, `folder`/`stem`-scripts2 and so on where no file is in the way.
fs::path roomFor(const std::map<fs::path, std::string>& files, const fs::path& sceneFile) {
    const fs::path folder = homeOf({}, sceneFile);
    for (int tries = 0;; ++tries) {
        const std::string name = toText(sceneFile.stem()) + "-scripts" + (tries > 1 ? std::to_string(tries) : "");
        const fs::path room = tries == 0 ? folder : folder / fileOf(name);
        const bool free = std::ranges::all_of(files, [&](const auto& file) {
            std::error_code absent;
            const fs::path path = room / file.first;
            return !exists(symlink_status(path, absent)) ||
                   (is_regular_file(path, absent) && liesIn(path, folder) && readFile(path) == file.second);
        });
        if (free) return room;
    }
}

} // namespace

int ScriptFile::lineOf(const QString& pattern) const {
    const auto match = QRegularExpression(pattern, QRegularExpression::MultilineOption).match(source);
    return match.hasMatch() ? lineAt(source, match.capturedStart()) : 0;
}

std::vector<ScriptFile> readScript(const fs::path& script, const fs::path& sceneFile) {
    const fs::path home = homeOf(script, sceneFile);
    if (!liesIn(script, home))
        throw ScriptError("it is outside the level's folder, and so may not run: " + toText(script), script, 0);
    std::error_code absent;
    // The engine follows links in the name of the first file only, and resolves the others as URLs.
    std::vector<QUrl> urls{urlOf(weakly_canonical(script, absent))};
    std::vector<ScriptFile> files;
    while (files.size() < urls.size()) {
        const QUrl importer = urls[files.size()];
        const ScriptFile& file = files.emplace_back(read(importer.toLocalFile().toStdU16String()));
        for (const Import& wanted : importsOf(file.source)) {
            const auto refuse = [&](const std::string& why) {
                throw ScriptError("cannot import " + inQuotes(wanted.name.toStdString()) + ": " + why, file.path,
                                  wanted.line);
            };
            if (wanted.name.contains(u'\\')) refuse("write its path with / and no escapes");
            const QUrl url = importer.resolved(QUrl(wanted.name));
            const fs::path path = url.toLocalFile().toStdU16String();
            if (!url.isLocalFile() || url.host() != importer.host() || !liesIn(path, home))
                refuse("scripts import only from the level's folder");
            if (!is_regular_file(path, absent)) {
                if (is_other(path, absent) || wanted.name.endsWith("js")) refuse("there is no such file");
            } else if (std::ranges::find(urls, url) == urls.end()) {
                if (urls.size() == maxFiles) refuse("there are too many files");
                urls.push_back(url);
            }
        }
    }
    return files;
}

void takeScriptsAlong(Scene& scene, const fs::path& from, const fs::path& to) {
    std::map<fs::path, std::string> files;
    std::map<scene::Key, fs::path> moved;
    for (const scene::Behaviour& behaviour : scene.behaviours) {
        const fs::path script = fileOf(behaviour.script);
        std::error_code absent;
        if (!is_regular_file(script, absent) || liesIn(script, homeOf(script, to))) continue;
        const fs::path home = weakly_canonical(homeOf(script, from), absent);
        if (!liesIn(script, home)) continue;
        std::vector<fs::path> paths{weakly_canonical(script, absent)};
        try {
            for (const ScriptFile& file : readScript(script, from)) paths.push_back(file.path);
        } catch (const ScriptError&) { // NOLINT(bugprone-empty-catch): it goes alone, and Play says what it lacks.
        }
        moved[behaviour.key] = paths.front().lexically_relative(home);
        for (const fs::path& path : paths)
            if (const fs::path name = path.lexically_relative(home); !name.empty() && *name.begin() != "..")
                files[name] = readFile(path);
    }
    if (files.empty()) return;

    const fs::path room = roomFor(files, to);
    for (const auto& [name, bytes] : files) {
        std::error_code reportedByTheWrite;
        create_directories((room / name).parent_path(), reportedByTheWrite);
        writeFileAtomically(room / name, bytes);
    }
    for (const auto& [key, name] : moved) {
        const std::string path = absoluteImagePath(toText(room / name), to);
        scene.behaviours.update(key, [&](scene::Behaviour& behaviour) { behaviour.script = path; });
    }
}

std::string writeNewScript(const std::string& id, const fs::path& sceneFile) {
    QFile pattern(":/scripts/behaviour.js");
    if (!pattern.open(QFile::ReadOnly)) throw Error("the template of a script is missing");
    for (int tries = 1;; ++tries) {
        std::string path = absoluteImagePath(id + (tries > 1 ? "-" + std::to_string(tries) : "") + ".js", sceneFile);
        std::error_code absent;
        if (exists(symlink_status(fileOf(path), absent))) continue;
        writeFileAtomically(fileOf(path), pattern.readAll().toStdString());
        return path;
    }
}

} // namespace topple
