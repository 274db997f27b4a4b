#include "export_job.h"

#include "files.h"
#include "image_file.h"
#include "image_paths.h"
#include "pieces.h"
#include "text.h"

#include <fmt/core.h>

#include <array>

namespace topple {
namespace {

/// Keys that only serve the editor, so that no game can miss them.
bool onlyForEditing(Kind kind, std::string_view key) {
    const bool placesPrefab = kind == Kind::Compound && (key == "position" || key == "rotation" || key == "scale");
    return placesPrefab || key == "original" || key == "locked" || key == "simplify" || key == "decomposition" ||
           key == "color";
}

/// The parts of a convex ring are convex.
void split(const Ring& ring, std::size_t mostVertices, std::vector<Ring>& parts) {
    if (ring.size() <= mostVertices) {
        parts.push_back(ring);
        return;
    }
    // Across the middle, which keeps both halves fat.
    const auto middle = ring.begin() + static_cast<std::ptrdiff_t>(ring.size() / 2);
    Ring second(middle, ring.end());
    second.push_back(ring.front());
    split(Ring(ring.begin(), middle + 1), mostVertices, parts);
    split(second, mostVertices, parts);
}

} // namespace

ExportJob::ExportJob(const Scene& scene, const scene::Export& settings)
    : settings_(settings), space_(scene.space.properties), level_(space_, scene) {
    // An image that is already among the copies keeps its name, so that no other is copied over it.
    for (const scene::Image& image : scene.images)
        if (const std::filesystem::path file = fileOf(image.path); settings.copyImages && isAmongCopies(file))
            copies_.reserve(toText(file.filename()));
}

std::filesystem::path ExportJob::copiesFolder() const {
    return target().parent_path() / fileOf(toText(target().stem()) + "-images");
}

bool ExportJob::isAmongCopies(const std::filesystem::path& file) const {
    std::error_code missing;
    return std::filesystem::equivalent(file.parent_path(), copiesFolder(), missing);
}

std::filesystem::path ExportJob::target() const {
    return fileOf(settings_.path);
}

Mass ExportJob::massOf(const scene::Body& body) const {
    if (body.type != BodyType::Dynamic) return {};
    const Body placed = space_[level_.body(body.key)];
    return {placed.mass(), placed.inertia(), placed.toLocal(placed.center())};
}

Filter ExportJob::filterOf(const scene::Shape& shape) const {
    const scene::Filter* filter = scene().filters.find(shape.filter);
    return filter ? filter->properties : Filter();
}

Transform ExportJob::poseOf(Key body) const {
    const scene::Body* record = scene().bodies.find(body);
    return record ? Transform::pose(record->position, record->rotation) : Transform();
}

std::vector<Ring> ExportJob::piecesOf(const scene::Shape& shape, std::size_t mostVertices) const {
    std::vector<Ring> pieces;
    const auto add = [&](const Ring& piece) {
        if (const Ring corners = convexHull(piece); !corners.empty()) split(corners, mostVertices, pieces);
    };
    if (shape.type == scene::ShapeType::Box) {
        Ring corners = box(shape.size.x, shape.size.y);
        for (Vec2& corner : corners) corner = shape.center + rotate(corner, shape.rotation);
        add(corners);
    } else if (shape.type == scene::ShapeType::Polygon) {
        const auto whole = scene::piecesOf(scene(), shape);
        std::ranges::for_each(*whole, add);
    }
    return pieces;
}

const ExportJob::Picture& ExportJob::pictureOf(const scene::Image& image) {
    const auto [entry, isNew] = pictures_.try_emplace(image.path, Picture{fileOf(image.path), {}, Bitmap().size});
    Picture& picture = entry->second;
    if (isNew) {
        try {
            picture.size = imageSize(picture.file);
            if (settings_.copyImages && !isAmongCopies(picture.file)) {
                std::string bytes = readFile(picture.file);
                const std::string name = copies_.claim(toText(picture.file.stem()), toText(picture.file.extension()));
                picture.file = copiesFolder() / fileOf(name);
                beside_.push_back({picture.file, std::move(bytes)});
            }
        } catch (const Error& error) {
            unreadable_[image.path] = error.what();
        }
        picture.path = relativeImagePath(toText(picture.file), target());
    }
    if (const auto why = unreadable_.find(image.path); why != unreadable_.end())
        notice({Kind::Image, image.key}, fmt::format("cannot read {}: {}", picture.path, why->second));
    return picture;
}

void ExportJob::handles(Kind kind, std::initializer_list<std::string_view> keys) {
    handled_[kind].insert(keys);
}

void ExportJob::handlesAll(Kind kind) {
    whollyHandled_.insert(kind);
}

void ExportJob::notice(Ref subject, std::string text) {
    notices_.emplace(subject, std::move(text));
}

void ExportJob::write(std::string bytes) {
    bytes_ = std::move(bytes);
}

void ExportJob::writeBeside(const std::string& name, std::string bytes) {
    beside_.push_back({target().parent_path() / fileOf(name), std::move(bytes)});
}

template <class Record>
void ExportJob::noticeUnhandled(Ref ref, const Record& record) {
    if (whollyHandled_.contains(ref.kind) || !scene::bearsOnPlay(ref.kind)) return;
    const auto keys = handled_.find(ref.kind);
    if (keys == handled_.end()) return notice(ref, "left out, as the format has no place for it");
    std::string lost;
    for (const scene::Field<Record>& field : scene::fieldsOf<Record>()) {
        if (!field.appliesTo(record) || keys->second.contains(field.key) || onlyForEditing(ref.kind, field.key))
            continue;
        if (field.get(record) != field.fallback) lost += (lost.empty() ? "" : ", ") + inQuotes(field.label);
    }
    if (!lost.empty()) notice(ref, "the format has no place for its " + lost);
}

ExportPlan ExportJob::finish() && {
    noticeUnhandled({}, scene().space);
    scene::forEachList(scene(), [&]<class Record>(std::string_view, Kind kind, const scene::List<Record>& list) {
        for (const Record& record : list) {
            noticeUnhandled({kind, record.key}, record);
            if constexpr (std::is_same_v<Record, scene::Body>)
                for (const scene::Shape& shape : record.shapes) noticeUnhandled(refTo(record, shape), shape);
        }
    });
    ExportPlan plan{std::move(beside_)};
    plan.files.push_back({target(), std::move(bytes_)});
    for (const auto& [subject, text] : notices_) plan.notices.push_back({subject, text});
    // Whatever changes how it plays comes before what only shades it.
    std::ranges::stable_sort(plan.notices, {}, [](const Notice& notice) {
        constexpr std::array first{Kind::Joint, Kind::Body, Kind::Shape, Kind::Space, Kind::Image};
        return std::ranges::find(first, notice.subject.kind) - first.begin();
    });
    return plan;
}

std::string decimal(double number) {
    return fmt::format("{:.9g}", number == 0 ? 0.0 : number);
}

} // namespace topple
