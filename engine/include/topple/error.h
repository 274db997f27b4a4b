#pragma once

#include <stdexcept>

namespace topple {

/// Misuse of the API, or bad input. The message names the object, the value and the cure.
/// The call that throws it has changed nothing, unless it comes from a handler of your own.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

} // namespace topple
