#include "level_model.h"

#include "open_level.h"

namespace topple {

OpenLevel* LevelModel::level() const {
    return qobject_cast<OpenLevel*>(level_);
}

void LevelModel::setLevel(OpenLevel* level) {
    if (level == level_) return;
    if (level_) level_->disconnect(this);
    level_ = level;
    if (level) {
        connect(level, &OpenLevel::changed, this, &LevelModel::refresh);
        refresh();
    }
    emit levelChanged();
}

} // namespace topple
