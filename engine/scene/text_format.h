#pragma once

#include <topple/scene.h>

#include <string>
#include <string_view>
#include <vector>

namespace topple::scene {

/// A `.topple` file's content. Throws Error with the line, the column, the object and the key.
Scene readText(std::string_view bytes, std::vector<std::string>& warnings);

/// The scene must be free of what findMalformed finds.
std::string writeText(const Scene& scene);

} // namespace topple::scene
