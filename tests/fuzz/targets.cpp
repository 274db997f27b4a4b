#include "targets.h"

#include "binary_format.h"
#include "merging.h"
#include "temp_folder.h"
#include "text.h"

#include <topple/level.h>
#include <topple/scene_file.h>

#include <QImage>

#include <array>
#include <stdexcept>

using namespace topple;

namespace {

void require(bool holds, const char* what) {
    if (!holds) throw std::logic_error(what);
}

/// Unset if it is refused.
template <class Read>
auto attempt(const Read& read) -> std::optional<decltype(read())> {
    try {
        return read();
    } catch (const Error&) {
        return std::nullopt;
    }
}

void stepAndCheck(Space& space, double seconds) {
    for (int i = 0; i < 2; ++i) space.step(seconds);
    for (const BodyId id : space.bodies()) {
        const Body body = space[id];
        const double sum = length(body.position()) + length(body.velocity()) + body.rotation() + body.angularVel();
        require(std::isfinite(sum), "a body's state is not finite");
    }
}

/// Whatever has been read can be saved and read back, and either plays or is refused.
void checkScene(Scene scene) {
    const std::string text = serializeScene(scene, SceneFormat::Text);
    require(serializeScene(parseScene(text), SceneFormat::Text) == text, "it reads back differently");
    // These are slow by design.
    scene.space.properties.substeps = std::min(scene.space.properties.substeps, 4);
    scene.space.properties.velocityIterations = 1;
    attempt([&] {
        Space space(scene.space.properties);
        stepAndCheck(space, Level(space, scene).stepSeconds());
        return true;
    });
}

void sceneText(std::string_view bytes) {
    std::vector<std::string> warnings;
    if (const auto scene = attempt([&] { return parseScene(bytes, &warnings); })) checkScene(*scene);
}

/// The length and the checksum are mended first, or no change would get past them.
void sceneBinary(std::string_view bytes) {
    constexpr std::size_t checksumAt = 8;
    constexpr std::size_t lengthAt = 12;
    std::string file(bytes);
    const auto put = [&](std::size_t at, std::uint64_t number, std::size_t size) {
        for (std::size_t i = 0; i < size; ++i) file[at + i] = static_cast<char>(number >> (8 * i));
    };
    if (file.size() >= lengthAt + 8) {
        put(lengthAt, file.size(), 8);
        put(checksumAt, scene::crc32(std::string_view(file).substr(lengthAt)), 4);
    }
    sceneText(file);
}

void symbolic(std::string_view source) {
    attempt([&] {
        Space space;
        const auto ball = [&](Vec2 position) { return space.addBody({.position = position, .shapes = {{Circle{5}}}}); };
        space.addJoint(SymbolicJoint{std::string(source), {{"a", ball({0, 0})}, {"b", ball({30, 10})}}});
        stepAndCheck(space, 1.0 / 60);
        return true;
    });
}

/// The first byte picks a scale and a place. Each pair after it is a point on a coarse grid, so that many coincide or
/// line up; a pair that starts with 255 starts a ring.
void decomposition(std::string_view bytes) {
    if (bytes.empty()) return;
    const auto byte = [&](std::size_t i) { return static_cast<unsigned char>(bytes[i]); };
    const double scale = std::array{1.0, 0.1, 1e-3, 1e6 / 3}.at(byte(0) % 4);
    const Transform map = Transform::pose(Vec2{1e6, -1e5} * (byte(0) / 4 % 2), byte(0) / 8 % 4 * 0.37);
    Region region(1);
    for (std::size_t i = 1; i + 1 < bytes.size(); i += 2) {
        if (byte(i) == 255) {
            region.emplace_back();
        } else {
            region.back().push_back(map.point(Vec2{1.0 * byte(i), 1.0 * byte(i + 1)} * scale));
        }
    }
    const double whole = area(region);
    for (const Decomposition kind : {Decomposition::Convex, Decomposition::Triangular, Decomposition::Monotone}) {
        double sum = 0;
        for (const Ring& piece : decompose(region, kind)) {
            require(kind == Decomposition::Monotone ? isMonotone(piece) : isConvex(piece), "a piece is misshapen");
            sum += signedArea(piece);
        }
        require(std::abs(sum - whole) <= 1e-6 * whole + 0.01 * scale, "the pieces do not add up to the area");
    }
    require(crossings(simplify(region, 2 * scale)).empty(), "simplifying made a crossing");
}

template <scene::ImportType Type>
void importing(std::string_view bytes) {
    static const TempFolder folder;
    static const bool hasPicture = [] {
        QImage picture(19, 19, QImage::Format_ARGB32);
        picture.fill(Qt::red);
        return picture.save(toText(folder / "t.png").c_str());
    }();
    require(hasPicture, "the picture that the seeds name cannot be written");
    const scene::Import settings{
        .id = "input", .type = Type, .path = toText(folder.write("input", std::string(bytes)))};
    attempt([&] { return importTypeOf(folder / "input"); });
    const auto imported = attempt([&] { return readImport(settings, folder / "art"); });
    if (!imported) return;
    Scene level;
    mergeImport(level, settings, *imported);
    mergeImport(level, level.imports[0], *imported);
    checkScene(level);
}

} // namespace

std::span<const FuzzTarget> fuzzTargets() {
    static constexpr auto targets = std::to_array<FuzzTarget>({
        {"text", sceneText},
        {"binary", sceneBinary},
        {"symbolic", symbolic},
        {"decomposition", decomposition},
        {"svg", importing<scene::ImportType::Svg>},
        {"tiled", importing<scene::ImportType::Tiled>},
        {"rube", importing<scene::ImportType::Rube>},
        {"physics-editor", importing<scene::ImportType::PhysicsEditor>},
    });
    return targets;
}
