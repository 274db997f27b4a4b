#include "symbolic.h"

namespace topple::detail {

UserJoint compileSymbolic(const SymbolicJoint&, Subject subject) {
    refuse(subject, "this build cannot compile a symbolic joint; write it as a UserConstraint");
}

} // namespace topple::detail
