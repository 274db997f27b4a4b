#include "commands.h"

#include "behaviours.h"
#include "exporting.h"
#include "files.h"
#include "image_paths.h"
#include "json_writer.h"
#include "merging.h"
#include "problems.h"
#include "text.h"

#include <topple/scene_file.h>

#include <fmt/core.h>

namespace topple::cli {
namespace {

constexpr std::string_view byEnding = "auto";

class Convert final : public Command {
public:
    std::string name() const override { return "convert"; }
    std::string summary() const override { return "Import or export: write a level in another format"; }

    void declare(Parameters& parameters) override {
        std::vector<std::string> formats{std::string(byEnding)};
        for (const ExportFormat& format : exportFormats()) formats.emplace_back(format.name);
        parameters.file("IN", "A Topple scene, SVG, Tiled map, RUBE or PhysicsEditor JSON, or an image", input_);
        parameters.file("OUT", "The file to write: .topple, .topplebin, .tmj, .tscn, .svg, or any with --format",
                        output_);
        parameters.choice("--format", "What to write, where the ending does not tell", format_, formats);
        parameters.number("--pixels-per-metre", "For RUBE, in or out; otherwise as the level remembers, or 32",
                          pixelsPerMetre_, 1e-3, 1e6);
        parameters.flag("--copy-images", "Copy the images to a folder beside OUT", copyImages_);
        parameters.flag("--update", "Import into the level that OUT is, even if IN is new to it", update_);
        parameters.number("--scale", "Level pixels to one of an imported file's; at first 1", scale_, 1e-6, 1e6);
        parameters.number("--tolerance", "Pixels that an imported outline may stray from a curve; at first 0.5",
                          tolerance_, 1e-3, 1e6);
        parameters.text("--names", "KEY=NAME,...", "A Tiled map's own names for our keys, as in friction=grip", names_);
    }

    Outcome run(bool json) override {
        const std::optional<scene::ExportType> type = exportType();
        if (std::error_code missing;
            !std::filesystem::exists(std::filesystem::absolute(output_).parent_path(), missing))
            throw Error(fmt::format("cannot write {}: there is no such folder", toText(output_)));
        const std::optional<scene::ImportType> from = importTypeOf(input_);
        if (pixelsPerMetre_ && from != scene::ImportType::Rube && type != scene::ExportType::Rube)
            warn("--pixels-per-metre does nothing, as neither file is RUBE");
        Scene scene = read(from, type.has_value());
        if (type) {
            const ExportPlan plan = planExport(scene, exportSettings(scene, *type));
            for (const Notice& notice : plan.notices) warnings_.push_back(notice.message(scene));
            files_.insert(files_.end(), plan.files.begin(), plan.files.end());
        } else {
            for (const scene::Problem& problem : scene::findBrokenLinks(scene))
                warnings_.push_back(fmt::format("{}: {}", toText(input_), problem.message()));
            const SceneFormat format = endingOf(output_) == ".topple" ? SceneFormat::Text : SceneFormat::Binary;
            std::string bytes = serializeScene(withRelativePaths(scene, output_), format);
            if (format == SceneFormat::Text) {
                warnOfScriptsLeftBehind(scene);
                backUpUnless(bytes);
            }
            files_.push_back({output_, std::move(bytes)});
        }
        for (const std::string& warning : warnings_) warn(warning);
        writeAll(files_);
        if (!backup_.empty()) warn(fmt::format("what {} held is kept as {}", toText(output_), toText(backup_)));

        if (json) {
            JsonWriter report;
            report.beginObject().key("warnings").beginArray();
            for (const std::string& warning : warnings_) report.string(warning);
            print(report.finish());
        }
        return Outcome::Success;
    }

private:
    /// Unset if the scene is simply to be saved, which even one that does not play can be.
    std::optional<scene::ExportType> exportType() const {
        const std::string ending = endingOf(output_);
        if (format_ != byEnding) {
            const scene::ExportType type = std::ranges::find(exportFormats(), format_, &ExportFormat::name)->type;
            if (ending == ".topple" || exportTypeOf(output_).value_or(type) != type)
                throw Error(fmt::format("--format {} does not suit the name {}", format_, toText(output_)));
            return type;
        }
        if (ending == ".topple" && copyImages_) throw Error("--copy-images is for exports, which a .topple is not");
        if (namesScene(output_) && !copyImages_) return std::nullopt;
        if (const auto type = exportTypeOf(output_)) return type;
        if (ending == ".tscn") return scene::ExportType::Godot4;
        throw Error(fmt::format("cannot tell what to write to {}; give --format, or end its name in .topple, "
                                ".topplebin, .tmj, .tscn or .svg",
                                toText(output_)));
    }

    scene::Export exportSettings(const Scene& scene, scene::ExportType type) const {
        scene::Export settings = exportSettingsFor(scene, type);
        settings.path = absoluteImagePath(toText(output_), {});
        settings.copyImages = settings.copyImages || copyImages_;
        settings.pixelsPerMetre = pixelsPerMetre_.value_or(settings.pixelsPerMetre);
        return settings;
    }

    Scene read(std::optional<scene::ImportType> type, bool exporting) {
        if (update_ && (!type || exporting))
            throw Error("--update takes another tool's file as IN, and a scene as OUT");
        if (!type && (scale_ || tolerance_ || !names_.empty()))
            throw Error("--scale, --tolerance and --names are for imports, and IN is a Topple scene");
        if (scale_ && type == scene::ImportType::Rube) throw Error("RUBE takes --pixels-per-metre in place of --scale");
        if (!names_.empty() && type != scene::ImportType::Tiled) throw Error("--names is for Tiled maps");
        std::error_code missing;
        const bool inPlace = std::filesystem::equivalent(input_, output_, missing);
        if (inPlace && (type || exporting))
            throw Error(fmt::format("{} would be replaced by what is read from it; name another OUT", toText(output_)));
        if (!type) {
            Scene scene = withAbsolutePaths(loadScene(input_, &warnings_), input_);
            carriesOutput_ = inPlace && warnings_.empty();
            return scene;
        }

        Scene scene = exporting ? Scene() : levelToImportInto();
        scene::Import settings = importSettingsFor(scene, input_, *type);
        settings.pixelsPerMetre = pixelsPerMetre_.value_or(settings.pixelsPerMetre);
        settings.scale = scale_.value_or(settings.scale);
        settings.tolerance = tolerance_.value_or(settings.tolerance);
        if (!names_.empty()) settings.names = propertyNames();
        Imported imported = readImport(settings, artFolderFor(settings, output_));
        for (const Notice& notice : mergeImport(scene, std::move(settings), imported).notices)
            warnings_.push_back(fmt::format("{}: {}", toText(input_), notice.message(scene)));
        files_ = std::move(imported.art);
        // An export measures and copies these.
        if (exporting) writeAll(std::exchange(files_, {}));
        return scene;
    }

    /// OUT, if that is asked for or it has imported IN before, and so may have been worked on since. Else a new level.
    Scene levelToImportInto() {
        if (std::error_code missing; !update_ && !std::filesystem::is_regular_file(output_, missing)) return {};
        std::vector<std::string> warnings;
        Scene level;
        try {
            level = withAbsolutePaths(loadScene(output_, &warnings), output_);
        } catch (const Error&) {
            // It may be that level with a merge conflict in it.
            if (update_ || toUtf8(readFile(output_)).find(toText(input_.filename())) != std::string::npos) throw;
        }
        const std::string source = absoluteImagePath(toText(input_), {});
        if (!update_ && std::ranges::count(level.imports, source, &scene::Import::path) == 0) return {};
        carriesOutput_ = warnings.empty();
        warnings_ = std::move(warnings);
        return level;
    }

    void warnOfScriptsLeftBehind(const Scene& scene) {
        for (const scene::Behaviour& behaviour : scene.behaviours) {
            if (mayRun(behaviour, output_)) continue;
            warnings_.push_back(fmt::format("behaviour {}: its script is outside the folder of {}, so it will not run",
                                            inQuotes(behaviour.id), toText(output_)));
        }
    }

    /// A `.topple` may be a designer's only copy, and a forgotten --update or a misspelt key would empty it.
    void backUpUnless(const std::string& bytes) {
        if (std::error_code missing; carriesOutput_ || !std::filesystem::is_regular_file(output_, missing)) return;
        std::string old = readFile(output_);
        if (old.empty() || old == bytes) return;
        backup_ = std::filesystem::path(output_).concat(".bak");
        files_.push_back({backup_, std::move(old)});
    }

    std::vector<scene::Property> propertyNames() const {
        std::vector<scene::Property> names;
        for (std::size_t start = 0; start < names_.size();) {
            const std::string pair = names_.substr(start, names_.find(',', start) - start);
            const std::size_t equals = pair.find('=');
            if (equals == 0 || equals == std::string::npos)
                throw Error(fmt::format("--names takes pairs like friction=grip, not {}", inQuotes(pair)));
            names.push_back({pair.substr(0, equals), pair.substr(equals + 1)});
            start += pair.size() + 1;
        }
        return names;
    }

    std::filesystem::path input_;
    std::filesystem::path output_;
    std::string format_{byEnding};
    std::optional<double> pixelsPerMetre_;
    std::optional<double> scale_;
    std::optional<double> tolerance_;
    std::string names_;
    bool copyImages_ = false;
    bool update_ = false;

    bool carriesOutput_ = false; ///< Whether the scene has all that OUT had.
    std::filesystem::path backup_;
    std::vector<PendingFile> files_;
    std::vector<std::string> warnings_;
};

} // namespace

std::unique_ptr<Command> convertCommand() {
    return std::make_unique<Convert>();
}

} // namespace topple::cli
