#include "workspace.h"

#include "qt_text.h"

#include <topple/error.h>

#include <QDateTime>
#include <QLocale>

// The part of Workspace that keeps work from being lost to a crash, or to another program.
namespace topple {

void Workspace::guardWork() {
    connect(&autosave_, &Autosave::failed, this, [this](const QString& reason) {
        prompt_.tell(tr("Autosave is not working"),
                     tr("%1\n\nChanges that you have not saved would be lost in a crash.").arg(sentence(reason)));
    });
    connect(&watch_, &FileWatch::rewritten, this, &Workspace::offerReload);
    connect(&watch_, &FileWatch::removed, this, [this] {
        level_->act([](Workbench& bench) { bench.document.markUnsaved(); });
        emit noticed(tr("%1 is no longer on disk. Save to put it back.").arg(level_->name()));
    });
}

void Workspace::offerRecovery() {
    Abandoned files;
    for (RecoveryFile& file : RecoveryFile::abandonedIn(recoveryFolder_))
        files.push_back(std::make_shared<RecoveryFile>(std::move(file)));
    const std::filesystem::path& opened = level_->bench().document.path();
    if (!opened.empty())
        std::stable_partition(files.begin(), files.end(), [&](const auto& file) { return file->origin() == opened; });
    offerEach(std::move(files));
}

void Workspace::offerEach(Abandoned files) {
    if (files.empty()) return;
    const std::shared_ptr<RecoveryFile> file = files.front();
    files.erase(files.begin());
    const Then next = [this, files] { offerEach(files); };
    const Then discard = [file, next] {
        file->discard();
        next();
    };
    const Then recover = [this, file, next] {
        try {
            Document document = file->recover();
            autosave_.adopt(file);
            show(std::move(document));
        } catch (const Error& error) {
            prompt_.tell(tr("The level could not be recovered"), toQString(error.what()));
            next();
        }
    };

    const QFileInfo origin(fromPath(file->origin()));
    const QDateTime kept = QFileInfo(fromPath(file->path())).lastModified();
    QString text = tr("Topple stopped before these changes were saved. They were last kept on %1.")
                       .arg(QLocale().toString(kept, QLocale::ShortFormat));
    if (origin.exists() && origin.lastModified() > kept) text += ' ' + tr("The level’s own file has changed since.");
    prompt_.ask(tr("Recover “%1”?").arg(origin.fileName().isEmpty() ? tr("Untitled") : origin.fileName()), text,
                {{tr("Discard"), discard}, {tr("Not Now"), next}, {tr("Recover"), recover}});
}

void Workspace::offerReload() {
    const QString title = tr("“%1” has changed on disk").arg(level_->name());
    if (prompt_.title() == title) return;
    const bool edited = level_->modified();
    level_->act([](Workbench& bench) {
        bench.interrupt();
        bench.document.markUnsaved();
    });
    const Then reload = [this, path = fromPath(level_->bench().document.path())] {
        const Camera view = level_->bench().camera;
        open(path);
        level_->act([&](Workbench& bench) { bench.camera = view; });
    };
    // Enter gives the last answer, which must not be one that loses work.
    if (edited) {
        prompt_.ask(title, tr("Reloading it would lose your unsaved changes. If you keep yours, saving replaces it."),
                    {{tr("Reload"), reload}, {tr("Keep Mine")}});
    } else {
        prompt_.ask(title, tr("Another program has written to it. If you keep yours, saving replaces it."),
                    {{tr("Keep Mine")}, {tr("Reload"), reload}});
    }
}

} // namespace topple
