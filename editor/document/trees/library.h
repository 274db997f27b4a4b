#pragma once

#include "outline.h"
#include "phrase.h"

#include <array>
#include <map>

// The records that have no place on the canvas, and that others name.
namespace topple {

inline constexpr std::array libraryKinds{Kind::Material, Kind::Fluid, Kind::Filter,    Kind::Group, Kind::CbType,
                                         Kind::Listener, Kind::Rule,  Kind::Behaviour, Kind::Import};

inline bool isInLibrary(Kind kind) {
    return std::ranges::find(libraryKinds, kind) != libraryKinds.end();
}

/// Whether it is a built-in material, overridden or not.
bool isPreset(Ref ref);

struct FluidPreset {
    const char* id;
    Phrase name;
    Fluid properties;
};

std::span<const FluidPreset> fluidPresets();
/// It has the preset's id, with a number if that is taken.
Ref addFluid(Scene& scene, const FluidPreset& preset);

/// What on the canvas names a library's entry or a layer.
std::vector<Ref> recordsNaming(const Scene& scene, Key entry);
/// The same for several entries, with each shape's body in its place. For a listener, it is what that matches.
Selection usersOf(const Scene& scene, const Selection& entries);

/// Each kind under a heading. Groups form a tree, and the preset materials follow the level's own.
class LibraryOutline : public Outline {
public:
    std::optional<Ref> parentOf(Ref ref) const override;
    std::size_t childCount(Ref ref) const override;

private:
    bool follow(const Scene* before) override;
    void addChildren(Ref parent, int depth) override;

    std::map<Ref, std::vector<Ref>> children_;
};

} // namespace topple
