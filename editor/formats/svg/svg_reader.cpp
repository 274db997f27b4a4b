#include "codecs.h"

namespace topple {

void readSvg(ImportJob&) {}

} // namespace topple
