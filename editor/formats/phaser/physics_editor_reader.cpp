#include "codecs.h"

namespace topple {

void readPhysicsEditor(ImportJob&) {}

} // namespace topple
