#include "codecs.h"

namespace topple {

void writeSvg(ExportJob&) {}

} // namespace topple
