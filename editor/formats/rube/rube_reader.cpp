#include "codecs.h"

namespace topple {

void readRube(ImportJob&) {}

} // namespace topple
