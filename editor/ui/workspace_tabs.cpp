#include "workspace.h"

#include "dock.h"
#include "importer.h"
#include "level_images.h"
#include "level_scripts.h"
#include "level_tab.h"
#include "task.h"

// The part of Workspace that keeps the row of tabs.
namespace topple {
namespace {

void setAside(Workbench& bench) {
    bench.interrupt();
    bench.pointer.reset();
    if (bench.playback.state() == Playback::State::Playing) bench.playback.pause();
}

} // namespace

OpenLevel* Workspace::level() const {
    return tab_->level();
}

QVariantList Workspace::tabs() const {
    QVariantList shown;
    if (welcoming_ && tabs_.size() == 1 && tab_->unused()) return shown;
    for (LevelTab* tab : tabs_) shown << QVariant::fromValue(tab);
    return shown;
}

LevelTab* Workspace::tabHolding(const QString& path) const {
    const auto found = std::ranges::find_if(tabs_, [&](LevelTab* tab) { return tab->holds(path); });
    return found == tabs_.end() ? nullptr : *found;
}

QString Workspace::freeName(const QString& wanted, const LevelTab* leaving) const {
    const auto taken = [&](const QString& name) {
        return std::ranges::any_of(tabs_, [&](LevelTab* tab) { return tab != leaving && tab->name() == name; });
    };
    QString name = wanted;
    for (int number = 2; taken(name); ++number) name = tr("%1 %2").arg(wanted).arg(number);
    return name;
}

LevelTab* Workspace::addTab(Document document, LevelTab* replaced, const QString& untitled) {
    const QString name = freeName(untitled.isEmpty() ? tr("Untitled") : untitled, replaced);
    auto* tab = new LevelTab(std::move(document), name, recoveryFolder_, this);
    guard(*tab);
    const auto follow = [this, tab] {
        if (tab == tab_) refresh();
    };
    connect(tab->level(), &OpenLevel::changed, this, follow);
    connect(tab->level()->problems(), &ProblemList::changed, this, follow);
    connect(tab->level()->scripts(), &LevelScripts::panelWanted, this, [this] { dock_->show("script"); });
    connect(tab->level(), &OpenLevel::failed, &prompt_, &Prompt::tell);
    connect(tab->level()->images(), &LevelImages::openRequested, this, &Workspace::openAll);
    connect(tab->level()->images(), &LevelImages::importRequested, this,
            [this](const QStringList& paths, Vec2 place) { importFiles(*this, paths, place); });

    if (replaced) {
        tabs_[tabs_.indexOf(replaced)] = tab;
        if (replaced == tab_) select(tab);
        replaced->retire();
        replaced->deleteLater();
    } else {
        tabs_ << tab;
    }
    emit tabsChanged();
    return tab;
}

LevelTab* Workspace::show(Document document, const QString& untitled) {
    // What is being asked or saved is about the current level, which must stay so.
    if (inDialog()) return addTab(std::move(document), nullptr, untitled);
    LevelTab* tab = addTab(std::move(document), tab_ && tab_->unused() ? tab_ : nullptr, untitled);
    select(tab);
    return tab;
}

void Workspace::select(LevelTab* tab) {
    if (!tabs_.contains(tab)) return;
    if (tab_ && tab != tab_) {
        emit commandStarting();
        level()->act(setAside);
        tab->level()->bench().options = level()->bench().options;
    }
    if (std::exchange(tab_, tab) != tab) emit levelChanged();
    setWelcoming(false);
    refresh();
}

void Workspace::selectNext(int step) {
    select(tabs_[(tabs_.indexOf(tab_) + step + tabs_.size()) % tabs_.size()]);
}

void Workspace::move(LevelTab* tab, int place) {
    if (!tabs_.contains(tab)) return;
    tabs_.move(tabs_.indexOf(tab), std::clamp<qsizetype>(place, 0, tabs_.size() - 1));
    emit tabsChanged();
}

void Workspace::moveBy(int step) {
    move(tab_, static_cast<int>(tabs_.indexOf(tab_)) + step);
}

void Workspace::setWelcoming(bool welcoming) {
    if (std::exchange(welcoming_, welcoming) == welcoming) return;
    if (welcoming) level()->act(setAside);
    refresh();
    emit tabsChanged();
}

void Workspace::newLevel() {
    if (welcoming_ && tab_->unused()) return setWelcoming(false);
    select(addTab(Document()));
}

void Workspace::afterSecuring(LevelTab* tab, const Then& then) {
    emit commandStarting();
    tab->level()->act(&Workbench::interrupt);
    const Then secureLevel = [this, tab, then] {
        if (!tab->modified()) return then();
        select(tab);
        prompt_.ask(tr("Save changes to “%1”?").arg(tab->name()), tr("If you don’t save them, they will be lost."),
                    {{tr("Don’t Save"), then}, {tr("Cancel")}, {tr("Save"), [this, then] { save(then); }}});
    };
    if (tab->level()->scripts()->save()) return secureLevel();
    select(tab);
    dock_->show("script");
    prompt_.ask(tr("A script could not be saved"),
                tr("The Script tab says why. If you go on, your changes to it are lost."),
                {{tr("Lose Them"), secureLevel}, {tr("Cancel")}});
}

void Workspace::close(LevelTab* tab) {
    if (!tabs_.contains(tab)) return;
    afterSecuring(tab, [this, tab] {
        if (!tabs_.contains(tab)) return;
        if (tabs_.size() == 1) {
            addTab(Document(), tab);
            return setWelcoming(true);
        }
        if (tab == tab_) selectNext(tab == tabs_.back() ? -1 : 1);
        tabs_.removeOne(tab);
        tab->retire();
        tab->deleteLater();
        emit tabsChanged();
    });
}

// No tab closes until all are agreed to, so that Cancel at the last loses nothing of the first.
void Workspace::quitFrom(qsizetype place) {
    if (place < tabs_.size()) return afterSecuring(tabs_[place], [this, place] { quitFrom(place + 1); });
    finished_ = true;
    for (LevelTab* tab : tabs_) tab->retire();
    emit finished();
}

bool Workspace::mayClose() {
    if (saving_->busy()) return false;
    const auto isSafe = [](LevelTab* tab) { return tab->level()->scripts()->save() && !tab->modified(); };
    if (finished_ || std::ranges::all_of(tabs_, isSafe)) return true;
    if (!prompt_.isOpen()) {
        files_.cancel();
        quit();
    }
    return false;
}

} // namespace topple
