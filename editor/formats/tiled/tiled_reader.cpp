#include "codecs.h"

namespace topple {

void readTiled(ImportJob&) {}

} // namespace topple
