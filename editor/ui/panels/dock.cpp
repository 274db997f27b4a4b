#include "dock.h"

#include "open_level.h"
#include "preferences.h"

namespace topple {

Dock::Dock(Preferences& preferences, QObject* parent) : QObject(parent), preferences_(preferences) {
    set(preferences.value("dock/panel").toString(), preferences.value("dock/open", false).toBool());
}

QVariantList Dock::tabs() const {
    QVariantList tabs;
    for (const PanelSpec& panel : panels_)
        tabs << QVariantMap{{"name", panel.name}, {"title", panel.title}, {"icon", panel.icon}};
    return tabs;
}

QString Dock::file() const {
    return open_ ? std::ranges::find(panels_, current_, &PanelSpec::name)->file : QString();
}

void Dock::set(const QString& name, bool open) {
    if (std::ranges::find(panels_, name, &PanelSpec::name) == panels_.end()) return;
    if (name == current_ && open == open_) return;
    current_ = name;
    open_ = open;
    preferences_.set("dock/panel", name);
    preferences_.set("dock/open", open);
    emit changed();
}

void Dock::refresh(OpenLevel& level) {
    level.showPanel(shown());
    QList<int> counts;
    for (const PanelSpec& panel : panels_) counts << (panel.count ? panel.count(level) : 0);
    if (std::exchange(counts_, counts) != counts) emit countsChanged();
}

} // namespace topple
