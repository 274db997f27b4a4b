#include "codecs.h"

namespace topple {

void writePhaser(ExportJob&) {}

} // namespace topple
