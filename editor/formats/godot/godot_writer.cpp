#include "codecs.h"

namespace topple {

void writeGodot(ExportJob&) {}

} // namespace topple
