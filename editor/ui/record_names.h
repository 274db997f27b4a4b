#pragma once

#include "selection.h"

#include <QString>

// What the panels call records, and the icons that they show for them.
namespace topple {

/// "Body", or with `plural` "Bodies".
QString kindName(Kind kind, bool plural);
QString kindIcon(Kind kind);
/// A word of the file as a label: "acceptOnce" gives "Accept once".
QString choiceName(std::string_view word);

struct RecordSummary {
    QString id;
    QString type; ///< "Static", "Pivot", "Polygon"; empty for a kind that has no types.
    QString icon;
    QString material; ///< The id of the material whose colour it takes, if any.
};

RecordSummary summarize(const Scene& scene, Ref ref);

} // namespace topple
