#include "file_chooser.h"

#include <QDateTime>
#include <QLocale>

#include <utility>

namespace topple {

FileChooser::Request FileChooser::Request::writing(const std::filesystem::path& like, const QString& suffix) {
    const QFileInfo file(like);
    return {.suffixes = {suffix},
            .saving = true,
            .folder = like.empty() ? QString() : file.absolutePath(),
            .name = (like.empty() ? tr("level") : file.completeBaseName()) + '.' + suffix};
}

void FileChooser::choose(Request request) {
    request_ = std::move(request);
    const QString folder = request_.folder.isEmpty() ? folder_.absolutePath() : request_.folder;
    enter(request_.saving && !QFileInfo(folder).isWritable() ? QDir::homePath() : folder);
}

void FileChooser::enter(const QString& folder) {
    QStringList patterns;
    for (const QString& suffix : request_.suffixes) patterns << "*." + suffix;
    beginResetModel();
    folder_.setPath(folder);
    entries_ = folder_.entryInfoList(patterns, QDir::AllDirs | QDir::Files | QDir::NoDotAndDotDot,
                                     QDir::DirsFirst | QDir::Name | QDir::IgnoreCase);
    endResetModel();
    error_.clear();
    emit changed();
    emit nameSuggested(request_.name);
}

void FileChooser::offer(const QString& text) {
    QString name = QDir::fromNativeSeparators(text.trimmed());
    if (name.isEmpty()) return;
    if (name == "~" || name.startsWith("~/")) name.replace(0, 1, QDir::homePath());
    QFileInfo file(QDir::cleanPath(folder_.absoluteFilePath(name)));
    if (file.isDir()) return enter(file.filePath());
    if (name.endsWith('/') || !file.dir().exists())
        return refuse(tr("There is no folder “%1”.").arg(name.endsWith('/') ? file.filePath() : file.path()));

    const bool hasSuffix = request_.suffixes.contains(file.suffix(), Qt::CaseInsensitive);
    if (!hasSuffix && (request_.saving || !file.exists())) file.setFile(file.filePath() + '.' + request_.suffixes[0]);
    const QString path = file.filePath();
    if (!request_.saving && !file.exists()) return refuse(tr("There is no file “%1”.").arg(file.fileName()));
    if (!request_.saving || !file.exists()) return finish(path);
    prompt_.ask(tr("Replace “%1”?").arg(file.fileName()), tr("A file of that name is already in this folder."),
                {{tr("Cancel")}, {tr("Replace"), [this, path] { finish(path); }}});
}

void FileChooser::refuse(const QString& reason) {
    error_ = reason;
    emit changed();
}

void FileChooser::finish(const QString& path) {
    const auto then = std::move(request_.then);
    folder_ = QFileInfo(path).dir();
    cancel();
    then(path);
}

void FileChooser::cancel() {
    request_.then = nullptr;
    emit changed();
}

QVariant FileChooser::data(const QModelIndex& index, int role) const {
    const QFileInfo& file = entries_.at(index.row());
    const FileRow row{file.fileName(), file.isDir(), QLocale().toString(file.lastModified(), QLocale::ShortFormat)};
    return read(&row, role);
}

} // namespace topple
