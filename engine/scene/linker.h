#pragma once

#include "fields.h"

#include <array>
#include <string>
#include <unordered_map>

namespace topple::scene {

/// Turns a file's ids into keys as they are read. An id gets its key when first mentioned, so order does not matter.
class Linker {
public:
    explicit Linker(Scene& scene);

    /// The key for a new record. Throws Error, with only the cause, if the id is malformed or taken.
    Key define(Kind kind, const std::string& id);
    /// The key of a record that may yet be defined; None for an empty id.
    Key refer(Kind kind, const std::string& id);
    /// Lists in the scene, as missing, what was referred to and never defined.
    void finish();

private:
    struct Entry {
        Key key;
        bool defined = false;
    };
    using Entries = std::unordered_map<std::string, Entry>;

    Entries& entriesOf(Kind kind) { return entries_.at(static_cast<std::size_t>(kind)); }
    Entry& mention(Kind kind, const std::string& id);

    Scene& scene_;
    std::array<Entries, kindCount> entries_;
    std::size_t count_ = 0;
};

/// What a file calls the target of a reference, even one that dangles; "" for None.
std::string referenceText(const Scene& scene, Key key);

} // namespace topple::scene
