#pragma once

#include "selection.h"

#include <optional>
#include <set>

namespace topple {

/// A tree of a scene's records, laid out as the rows that folding and searching leave.
///
/// A Ref without a key is a heading: {Layer} is the base layer, and {Joint} or {Material} heads those of its kind.
class Outline {
public:
    struct Row {
        Ref ref;
        int depth = 0;
    };

    virtual ~Outline() = default;

    /// Catches up with `scene`. Returns whether the rows were laid out again, which moving a body never needs.
    bool update(const Scene& scene);
    /// Keeps what has every word in its id, type, material or CbTypes, in any case, and what holds that.
    void search(std::string_view words);
    bool searching() const { return !words_.empty(); }

    const Scene& scene() const { return scene_; }
    const std::vector<Row>& rows() const { return rows_; }
    std::optional<std::size_t> rowOf(Ref ref) const;

    /// Unset at the top.
    virtual std::optional<Ref> parentOf(Ref ref) const = 0;
    virtual std::size_t childCount(Ref ref) const = 0;
    bool isOpen(Ref ref) const { return startsOpen(ref) != toggled_.contains(ref); }
    void setOpen(Ref ref, bool open);
    /// Unfolds all that holds it.
    void reveal(Ref ref);

    /// Whether the search finds this record itself, or a shape of it.
    bool matches(Ref ref) const;

protected:
    /// Takes in the difference from `before`, or all if that is null. Returns whether the tree may have changed.
    virtual bool follow(const Scene* before) = 0;
    /// Calls `addRow` for each of them. The top rows are the children of Ref{}.
    virtual void addChildren(Ref parent, int depth) = 0;
    void addRow(Ref ref, int depth);

private:
    bool startsOpen(Ref ref) const;
    void layOut();

    Scene scene_;
    bool started_ = false;
    std::vector<std::string> words_;
    std::set<Ref> toggled_;
    std::set<Ref> toggledBeforeSearch_;
    std::vector<Row> rows_;
};

} // namespace topple
