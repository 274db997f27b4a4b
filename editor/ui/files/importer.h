#pragma once

#include <topple/math.h>

#include <QStringList>

#include <functional>
#include <optional>

// The way from other tools' files into the current level.
namespace topple {

class Workspace;

/// Whether its ending is that of a drawing, a map or JSON, and it does not start as a level of ours does.
bool looksImportable(const QString& path);

void chooseAndImport(Workspace& workspace);
/// A file that the level has imported before is updated. A new one is centred on `place`, if the level has anything
/// in it, and otherwise keeps its own coordinates.
void importFiles(Workspace& workspace, QStringList paths, std::optional<Vec2> place = {},
                 const std::function<void()>& after = {});
/// Updates the selected imported files, or else all of them.
void importAgain(Workspace& workspace);

} // namespace topple
