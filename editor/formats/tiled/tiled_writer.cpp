#include "codecs.h"

namespace topple {

void writeTiled(ExportJob&) {}

} // namespace topple
