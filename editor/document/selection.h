#pragma once

#include "fields.h"

#include <algorithm>
#include <vector>

namespace topple {

using scene::Key;
using scene::Kind;

/// Names any record of a Scene. The default one is the scene's settings.
struct Ref {
    Kind kind = Kind::Space;
    Key key{};
    Key owner{}; ///< A shape's body.

    friend auto operator<=>(const Ref&, const Ref&) = default;
};

/// A set of records, in order of kind and then key.
class Selection {
public:
    Selection() = default;
    Selection(std::initializer_list<Ref> refs) : Selection(std::vector<Ref>(refs)) {}
    explicit Selection(std::vector<Ref> refs) : refs_(std::move(refs)) {
        std::ranges::sort(refs_);
        refs_.erase(std::unique(refs_.begin(), refs_.end()), refs_.end());
    }

    auto begin() const { return refs_.begin(); }
    auto end() const { return refs_.end(); }
    std::size_t size() const { return refs_.size(); }
    bool empty() const { return refs_.empty(); }
    bool contains(Ref ref) const { return std::ranges::binary_search(refs_, ref); }

    /// With `ref` added, or taken away if it is there.
    Selection toggled(Ref ref) const {
        std::vector<Ref> refs = refs_;
        if (std::erase(refs, ref) == 0) refs.push_back(ref);
        return Selection(std::move(refs));
    }
    Selection with(std::vector<Ref> more) const {
        more.insert(more.end(), begin(), end());
        return Selection(std::move(more));
    }

    friend bool operator==(const Selection&, const Selection&) = default;

private:
    std::vector<Ref> refs_;
};

} // namespace topple
