#include "level_tab.h"

#include "qt_text.h"

#include <QDir>

namespace topple {

LevelTab::LevelTab(Document document, QString untitled, const std::filesystem::path& recoveryFolder, QObject* parent)
    : QObject(parent),
      level_(new OpenLevel(std::move(document), this)),
      untitled_(std::move(untitled)),
      startedEmpty_(this->document().scene() == Scene()),
      autosave_(recoveryFolder) {
    watch_.watch(this->document().path());
    connect(level_, &OpenLevel::changed, this, &LevelTab::follow);
}

void LevelTab::follow() {
    autosave_.follow(document());
    const std::pair now{document().path(), modified()};
    if (std::exchange(shown_, now) != now) emit changed();
}

QString LevelTab::location() const {
    return QDir::toNativeSeparators(fromPath(document().path()));
}

bool LevelTab::unused() const {
    return startedEmpty_ && document().path().empty() && !modified() && !document().redoLabel() &&
           !level_->bench().tool().busy();
}

bool LevelTab::holds(const QString& path) const {
    std::error_code missing;
    return std::filesystem::equivalent(document().path(), toPath(path), missing);
}

void LevelTab::retire() {
    level_->disconnect(this);
    level_->bench().playback.stop();
    watch_.watch({});
    autosave_.discard();
}

} // namespace topple
