#include "commands.h"

#include "files.h"
#include "image_paths.h"
#include "json_writer.h"
#include "mark_painter.h"
#include "render.h"
#include "script_loader.h"
#include "simulation.h"
#include "text.h"

#include <topple/scene_file.h>

#include <QBuffer>
#include <fmt/core.h>

#include <ranges>

namespace topple::cli {
namespace {

constexpr double longestSide = 8192;
constexpr double farthest = 1e9;

/// Empty unless the text is just such a list.
std::vector<double> numbersIn(std::string_view text, char separator) {
    std::vector<double> numbers;
    for (const auto part : std::views::split(text, separator)) {
        const auto number = asNumber<double>(std::string(part.begin(), part.end()));
        if (!number || !(std::abs(*number) <= farthest)) return {};
        numbers.push_back(*number);
    }
    return numbers;
}

Vec2 parseSize(const std::string& text) {
    const std::vector<double> sides = numbersIn(lowerCase(text), 'x');
    const auto fits = [](double side) { return side >= 1 && side <= longestSide && side == std::floor(side); };
    if (sides.size() == 2 && std::ranges::all_of(sides, fits)) return {sides[0], sides[1]};
    throw Error(fmt::format("--size must be like 1280x720, each from 1 to {}, not {}", longestSide, inQuotes(text)));
}

Aabb parseArea(const std::string& text) {
    const std::vector<double> numbers = numbersIn(text, ',');
    if (numbers.size() != 4 || std::min(numbers[2], numbers[3]) < 1) {
        throw Error(fmt::format("--area must be left,top,width,height, like 0,0,800,600 and at least 1 by 1, not {}",
                                inQuotes(text)));
    }
    return {{numbers[0], numbers[1]}, {numbers[0] + numbers[2], numbers[1] + numbers[3]}};
}

Aabb startingBounds(const SceneIndex& index, const Scene& start, Projection projection) {
    SceneIndex atStart;
    atStart.update(start);
    for (const std::string& path : atStart.images().paths())
        atStart.images().setBitmap(path, index.images().bitmap(path));
    return projection == Projection::Perspective ? atStart.boundsInPlay() : atStart.bounds();
}

void writePng(const QImage& image, const std::filesystem::path& file) {
    QBuffer png;
    if (!image.convertToFormat(QImage::Format_RGB888).save(&png, "PNG"))
        throw Error(fmt::format("{}: the picture cannot be encoded", toText(file)));
    writeFileAtomically(file, {png.data().constData(), static_cast<std::size_t>(png.data().size())});
}

class Render final : public Command {
public:
    std::string name() const override { return "render"; }
    std::string summary() const override { return "Draw a scene, at any step, as a PNG"; }

    void declare(Parameters& parameters) override {
        parameters.file("SCENE", "A .topple or .topplebin file", scene_);
        parameters.file("OUT", "The .png file to write", output_);
        parameters.integer("--steps", "How many steps to take first", steps_, 0, 1'000'000'000);
        parameters.text("--size", "WxH", "The picture's size in pixels", size_);
        parameters.choice("--view", "From the front, from above, or as a player sees it", view_,
                          {"xy", "xz", "perspective"});
        parameters.text("--area", "X,Y,W,H", "The part of the level to show, if not all", area_);
        parameters.choice("--theme", "The colours", theme_, {"dark", "light"});
        parameters.choice("--joints", "Whether joints are drawn", joints_, {"show", "hide"});
    }

    Outcome run(bool json) override {
        if (endingOf(output_) != ".png") throw Error(fmt::format("{}: the name must end in .png", toText(output_)));
        Camera camera{.viewport = parseSize(size_)};
        const Aabb area = area_.empty() ? Aabb{} : parseArea(area_);
        const Look look{.palette = theme_ == "light" ? Palette::light() : Palette{},
                        .projection = view_ == "xy"   ? Projection::Xy
                                      : view_ == "xz" ? Projection::Xz
                                                      : Projection::Perspective,
                        .joints = joints_ == "show"};

        const Scene start = withAbsolutePaths(loadScene(scene_, &warnings_), scene_);
        requireNotPartOf(start, output_);
        const std::shared_ptr<const Frame> frame = play(start);
        const SceneIndex index = indexWithImages(frame ? frame->scene : start);
        for (const std::string& path : index.images().paths())
            if (const std::string& why = index.images().bitmap(path)->failure; !why.empty())
                warnings_.push_back(fmt::format("{}: {}", path, why));
        for (const std::string& warning : warnings_) warn(warning);

        if (area.empty()) {
            camera.fit(startingBounds(index, start, look.projection));
        } else {
            camera.center = area.center();
            camera.zoom = std::min(camera.viewport.x / area.size().x, camera.viewport.y / area.size().y);
        }
        writePng(renderView(index, frame, camera, look), output_);
        if (json) print(report(camera));
        return Outcome::Success;
    }

private:
    /// A level that cannot be played can still be drawn as it stands.
    std::shared_ptr<const Frame> play(const Scene& scene) {
        if (steps_ == 0 && (scene.behaviours.empty() || !whyUnplayable(scene).empty())) return nullptr;
        try {
            if (!scene.behaviours.empty()) startFonts();
            Simulation simulation(scene, scriptLoader(scene_));
            std::vector<PlayEvent> events;
            for (int step = 0; step < steps_; ++step, events.clear()) simulation.step(events);
            return std::make_shared<const Frame>(simulation.frame());
        } catch (const Error& error) {
            throw Error(fmt::format("{}: {}", toText(scene_), error.what()));
        }
    }

    std::string report(const Camera& camera) const {
        const Aabb shown = camera.visible();
        JsonWriter out;
        out.beginObject().key("steps").integer(steps_).key("size").vector(camera.viewport);
        out.key("area").beginArray(JsonWriter::Layout::Inline);
        for (const double number : {shown.min.x, shown.min.y, shown.size().x, shown.size().y}) out.number(number);
        out.end().key("warnings").beginArray();
        for (const std::string& warning : warnings_) out.string(warning);
        return out.finish();
    }

    std::filesystem::path scene_;
    std::filesystem::path output_;
    int steps_ = 0;
    std::string size_ = "1280x720";
    std::string view_ = "xy";
    std::string area_;
    std::string theme_ = "dark";
    std::string joints_ = "show";
    std::vector<std::string> warnings_;
};

} // namespace

std::unique_ptr<Command> renderCommand() {
    return std::make_unique<Render>();
}

} // namespace topple::cli
