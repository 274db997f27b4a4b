#include "codecs.h"

namespace topple {

void writeRube(ExportJob&) {}

} // namespace topple
