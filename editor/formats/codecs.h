#pragma once

#include "export_job.h"
#include "import_job.h"

// The way into each format's folder. A reader throws Error, with the place in the file and the cause.
namespace topple {

void readSvg(ImportJob& job);
void readTiled(ImportJob& job);
void readRube(ImportJob& job);
void readPhysicsEditor(ImportJob& job);
void readSprite(ImportJob& job);

void writeRuntime(ExportJob& job);
void writeRube(ExportJob& job);
/// Either dialect.
void writeGodot(ExportJob& job);
void writePhaser(ExportJob& job);
void writeTiled(ExportJob& job);
void writeSvg(ExportJob& job);

} // namespace topple
