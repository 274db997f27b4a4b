// The compiled part of fmt, built once here so that the rest of the engine includes only its light <fmt/core.h>.
//
// Header-only mode has the compiler instantiate the templates that fmt's own library would hold. It would also make
// the functions inline, which leaves nothing to link to. So those are held back, and then read as plain definitions.
#define FMT_HEADER_ONLY
#define FMT_FORMAT_INL_H_
#include <fmt/format.h>

#undef FMT_FORMAT_INL_H_
#undef FMT_FUNC
#define FMT_FUNC
#include <fmt/format-inl.h>
