#pragma once

#include "engine_answers.h"
#include "exporting.h"
#include "unique_names.h"

#include <topple/level.h>

#include <set>

namespace topple {

/// What a format's writer works with. The level is known to play.
class ExportJob {
public:
    ExportJob(const Scene& scene, const scene::Export& settings);

    const Scene& scene() const { return level_.scene(); }
    const scene::Export& settings() const { return settings_; }
    /// The file that was asked for.
    std::filesystem::path target() const;
    /// The level at its start, for asking the engine.
    const Space& space() const { return space_; }
    const Level& level() const { return level_; }

    /// In the body's frame. A static or kinematic body has none.
    Mass massOf(const scene::Body& body) const;
    Material materialOf(const scene::Shape& shape) const { return scene().material(shape.material); }
    Filter filterOf(const scene::Shape& shape) const;
    /// Where a body is. builtin::world is at the origin.
    Transform poseOf(Key body) const;

    /// A box or polygon as strictly convex, clockwise pieces of at most so many vertices, in its body's frame.
    std::vector<Ring> piecesOf(const scene::Shape& shape, std::size_t mostVertices = ~std::size_t{0}) const;

    struct Picture {
        std::filesystem::path file; ///< Where the game will find it: the copy, if images are copied.
        std::string path;           ///< The same from the target's folder, parted by `/`.
        Vec2 size;                  ///< Its own pixels. One that cannot be read gets a notice, and 64 by 64.
    };
    const Picture& pictureOf(const scene::Image& image);

    /// Says which keys of a kind of record the writer deals with, in any way. Each other key that a record sets gets
    /// a notice, and so does each record of a kind that is never named here. So a key that is added to the scene
    /// later cannot be lost silently.
    void handles(Kind kind, std::initializer_list<std::string_view> keys = {});
    /// The same for all its keys.
    void handlesAll(Kind kind);
    /// The same one is kept once.
    void notice(Ref subject, std::string text);

    /// The content of the target.
    void write(std::string bytes);
    /// A second file, beside it.
    void writeBeside(const std::string& name, std::string bytes);

    ExportPlan finish() &&;

private:
    std::filesystem::path copiesFolder() const;
    bool isAmongCopies(const std::filesystem::path& file) const;

    template <class Record>
    void noticeUnhandled(Ref ref, const Record& record);

    scene::Export settings_;
    Space space_;
    Level level_;
    std::map<Kind, std::set<std::string_view>> handled_;
    std::set<Kind> whollyHandled_;
    std::map<std::string, Picture> pictures_;
    std::map<std::string, std::string> unreadable_; ///< Why, by path.
    UniqueNames copies_;
    std::set<std::pair<Ref, std::string>> notices_;
    std::vector<PendingFile> beside_;
    std::string bytes_;
};

inline Ref refTo(const scene::Body& body, const scene::Shape& shape) {
    return {Kind::Shape, shape.key, body.key};
}

inline bool isSolid(const scene::Shape& shape) {
    return !shape.sensor && shape.fluid == Key::None;
}

/// A short form that reads back as the same number to nine digits, in any locale: "12", "0.25", "1e-07".
std::string decimal(double number);

} // namespace topple
