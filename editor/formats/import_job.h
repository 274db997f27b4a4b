#pragma once

#include "import_shapes.h"
#include "importing.h"
#include "unique_names.h"

#include <topple/error.h>

namespace topple {

/// What a format's reader works with. It builds a level in the file's own pixels, and `scale` is applied afterwards.
class ImportJob {
public:
    ImportJob(scene::Import settings, std::filesystem::path artFolder);

    const scene::Import& settings() const { return settings_; }
    std::filesystem::path file() const;
    /// In the file's own pixels.
    double tolerance() const { return settings_.tolerance / settings_.scale; }
    Scene& scene() { return result_.scene; }

    /// Each of these gives the record a key, and its shapes too. Its `id` may be any text or none: it is made legal
    /// and unique, with a notice if that changed a name. `part` is the file's lasting name for it, and is made unique.
    /// They throw Error, naming the record, for a value that a scene cannot hold, or one record too many.
    Ref add(scene::Body body, const std::string& part);
    Ref add(scene::Joint joint, const std::string& part);
    Ref add(scene::Image image, const std::string& part);
    Ref add(scene::Compound compound, const std::string& part);
    Ref add(scene::Layer layer);
    Ref add(scene::Group group);

    /// A material or filter with these values, which is added under that name unless there is one already.
    Key material(const Material& values, const std::string& name, std::optional<scene::Color> color = {});
    Key filter(const Filter& values, const std::string& name);
    /// The tag of that name, which is added if it is new.
    Key cbType(const std::string& name);
    /// The group whose members ignore each other, for a negative group number as in Box2D.
    Key ignoringGroup(std::int64_t number);

    /// A path that the file at `from` gives, as an Image holds it.
    static std::string pathFrom(const std::filesystem::path& from, const std::string& path);
    /// Keeps a picture that the reader made, such as "ground.png", and gives its path as an Image holds it.
    std::string addArt(const std::string& name, std::string bytes);

    void notice(Ref subject, std::string text);
    Imported finish() &&;

private:
    template <class Record>
    Ref enlist(scene::List<Record>& list, Kind kind, Record record, const std::string& part);
    std::string idFor(Ref ref, const std::string& wanted);

    scene::Import settings_;
    std::filesystem::path artFolder_;
    Imported result_;
    std::map<Kind, UniqueNames> ids_;
    UniqueNames parts_;
    std::map<std::string, Key> cbTypes_;
    std::map<std::int64_t, Key> ignoringGroups_;
    std::map<std::vector<double>, Key> materials_;
    std::map<std::vector<std::uint32_t>, Key> filters_;
};

} // namespace topple
