#include "workspace.h"

#include "level_scripts.h"
#include "level_tab.h"
#include "qt_text.h"
#include "task.h"

#include <topple/error.h>

#include <QDateTime>
#include <QLocale>
#include <QPointer>

// The part of Workspace that keeps work from being lost to a crash, or to another program.
namespace topple {

void Workspace::guard(LevelTab& tab) {
    connect(&tab.autosave(), &Autosave::failed, this, [this](const QString& reason) {
        prompt_.tell(tr("Autosave is not working"),
                     tr("%1\n\nChanges that you have not saved would be lost in a crash.").arg(sentence(reason)));
    });
    connect(&tab.watch(), &FileWatch::rewritten, this, [this, &tab] {
        if (!saving_->busy() || &tab != tab_) offerReload(tab);
    });
    connect(&tab.watch(), &FileWatch::removed, this, [this, &tab] {
        tab.level()->act([](Workbench& bench) { bench.document.markUnsaved(); });
        emit noticed(tr("%1 is no longer on disk. Save to put it back.").arg(tab.name()));
    });
}

void Workspace::offerRecovery() {
    if (opening_->busy()) {
        const auto later = static_cast<Qt::ConnectionType>(Qt::QueuedConnection | Qt::SingleShotConnection);
        connect(opening_, &Task::changed, this, &Workspace::offerRecovery, later);
        return;
    }
    Abandoned files;
    for (RecoveryFile& file : RecoveryFile::abandonedIn(recoveryFolder_))
        files.push_back(std::make_shared<RecoveryFile>(std::move(file)));
    const std::filesystem::path& opened = tab_->document().path();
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
    const QFileInfo origin(fromPath(file->origin()));
    const QDateTime kept = QFileInfo(fromPath(file->path())).lastModified();
    const bool overtaken = origin.exists() && origin.lastModified() > kept;
    const Then recover = [this, file, overtaken, next] {
        try {
            LevelTab* const stale = tabHolding(fromPath(file->origin()));
            LevelTab* const tab = stale && !stale->modified() ? addTab(file->recover(), stale) : show(file->recover());
            tab->watch().setConflicted(overtaken);
            tab->autosave().adopt(file);
            tab->autosave().follow(tab->document());
        } catch (const Error& error) {
            prompt_.tell(tr("The level could not be recovered"), toQString(error.what()));
        }
        next();
    };

    QString text = tr("Topple stopped before these changes were saved. They were last kept on %1.")
                       .arg(QLocale().toString(kept, QLocale::ShortFormat));
    if (overtaken) text += ' ' + tr("The level’s own file has changed since.");
    prompt_.ask(tr("Recover “%1”?").arg(origin.fileName().isEmpty() ? tr("Untitled") : origin.fileName()), text,
                {{tr("Discard"), discard}, {tr("Not Now"), next}, {tr("Recover"), recover}});
}

void Workspace::offerReload(LevelTab& tab) {
    if (prompt_.isAsking(tab.watch())) return;
    const QString title = tr("“%1” has changed on disk").arg(tab.name());
    const bool edited = !tab.level()->scripts()->save() || tab.modified();
    tab.level()->act([](Workbench& bench) {
        bench.interrupt();
        bench.document.markUnsaved();
    });
    const Then reload = [this, stale = QPointer(&tab)] {
        if (stale) reloadFromDisk(*stale);
    };
    const Then keep = [stale = QPointer(&tab)] {
        if (stale) stale->watch().setConflicted(false);
    };
    const QString cause =
        edited ? tr("Reloading it would lose your unsaved changes.") : tr("Another program has written to it.");
    // What Enter gives must not lose work.
    prompt_.ask(title, cause + ' ' + tr("If you keep yours, saving replaces it."),
                {{tr("Reload"), reload, !edited}, {tr("Keep Mine"), keep}}, &tab.watch());
}

void Workspace::reloadFromDisk(LevelTab& tab) {
    const auto replace = [this, stale = QPointer(&tab), given = tab.document().scene()](Document document) {
        if (!tabs_.contains(stale.data()) || stale->document().path() != document.path()) return;
        // A big file is read while its tab stays in use, and only what it held at the start has been given up.
        if (saving_->busy() || stale->document().scene() != given) return offerReload(*stale);
        const Camera view = stale->level()->bench().camera;
        addTab(std::move(document), stale)->level()->act([&](Workbench& bench) { bench.camera = view; });
    };
    read(fromPath(tab.document().path()), replace);
}

} // namespace topple
