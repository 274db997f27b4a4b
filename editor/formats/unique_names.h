#pragma once

#include <map>
#include <string>

namespace topple {

/// Hands out each name once: "crate", then "crate-2", "crate-3".
class UniqueNames {
public:
    /// `ending` goes after the number, as in "crate-2.png".
    std::string claim(const std::string& wanted, const std::string& ending = {}) {
        std::string name = wanted + ending;
        const auto [first, isNew] = taken_.try_emplace(name, 1);
        if (isNew) return name;
        do {
            name = wanted + "-" + std::to_string(++first->second) + ending;
        } while (!taken_.try_emplace(name, 1).second);
        return name;
    }
    /// It is never handed out.
    void reserve(const std::string& name) { taken_.try_emplace(name, 1); }

private:
    std::map<std::string, std::size_t> taken_; ///< With the last number tried after each.
};

} // namespace topple
