#include "import_memory.h"

#include "binary_format.h"

#include <fmt/core.h>

#include <charconv>

namespace topple {
namespace {

/// Gathers values as text, which is the same on every machine.
class Summer {
public:
    explicit Summer(const Scene& scene) : scene_(scene) {}

    Checksum sum() const { return scene::crc32(text_); }

    template <class Record, class Wanted>
    void addFields(const Record& record, const Wanted& wanted) {
        for (const scene::Field<Record>& field : scene::fieldsOf<Record>()) {
            if (!field.appliesTo(record) || !wanted(field)) continue;
            // Defaults are left out, so that a key which is added later changes no sum.
            if (const scene::Value value = field.get(record); value != field.fallback) {
                text_ += field.key;
                add(value);
            }
        }
    }

private:
    void add(Key key) {
        const auto all = [](const auto&) { return true; };
        if (const scene::Filter* filter = scene_.filters.find(key)) return addFields(*filter, all);
        if (const scene::Material* material = scene_.materials.find(key)) return addFields(*material, all);
        text_ += scene_.idOf(key);
    }

    template <class T>
    void add(const T& value) {
        if constexpr (std::is_arithmetic_v<T> || std::is_same_v<T, std::string>) {
            text_ += fmt::format("{} ", value);
        } else if constexpr (std::is_same_v<T, Vec2>) {
            text_ += fmt::format("{},{} ", value.x, value.y);
        } else if constexpr (std::is_same_v<T, scene::Color>) {
            text_ += scene::colorText(value);
        } else if constexpr (requires { value.index(); }) {
            std::visit([this](const auto& held) { this->add(held); }, value);
        } else if constexpr (requires { value.begin(); }) {
            for (const auto& item : value) add(item);
            text_ += ';';
        } else if constexpr (requires { *value; }) {
            add(*value);
        } else if constexpr (requires { value.name, value.value; }) {
            add(value.name);
            add(value.value);
        }
    }

    const Scene& scene_;
    std::string text_;
};

void readChecksums(std::string_view text, Part& part) {
    std::vector<Checksum> sums;
    for (std::size_t start = 0; start < text.size(); start = std::min(text.find(' ', start), text.size()) + 1)
        std::from_chars(text.data() + start, text.data() + text.size(), sums.emplace_back(), 16);
    if (sums.size() < 2) return;
    part.inLevel = sums[0];
    part.inFile = sums[1];
    part.shapes.assign(sums.begin() + 2, sums.end());
}

} // namespace

Parts partsOf(const scene::Import& import) {
    Parts parts;
    const auto read = [&]<class T>(const std::vector<scene::Property>& properties, T Part::* member) {
        for (const scene::Property& property : properties)
            if (const T* value = std::get_if<T>(&property.value)) parts[property.name].*member = *value;
    };
    read(import.parts, &Part::key);
    read(import.positions, &Part::position);
    read(import.rotations, &Part::rotation);
    for (const scene::Property& property : import.checksums)
        if (const auto* text = std::get_if<std::string>(&property.value)) readChecksums(*text, parts[property.name]);
    return parts;
}

void remember(scene::Import& import, const Parts& parts) {
    import.parts = import.positions = import.rotations = import.checksums = {};
    for (const auto& [name, part] : parts) {
        import.parts.push_back({name, part.key});
        if (part.key == Key::None) continue;
        if (part.position != Vec2()) import.positions.push_back({name, part.position});
        if (part.rotation != 0) import.rotations.push_back({name, part.rotation});
        std::string sums = fmt::format("{:x} {:x}", part.inLevel, part.inFile);
        for (const Checksum shape : part.shapes) sums += fmt::format(" {:x}", shape);
        import.checksums.push_back({name, std::move(sums)});
    }
}

Checksum geometryChecksum(const scene::Shape& shape) {
    const Scene nothing;
    Summer summer(nothing);
    summer.addFields(shape, [](const scene::FieldInfo& field) {
        const bool measures = field.unit == "px" || field.unit == "rad";
        return (measures && field.key != "simplify") || field.key == "type" || field.key == "closed";
    });
    return summer.sum();
}

template <class Record>
Checksum checksumOf(const Scene& scene, const Record& record) {
    bool posed = true;
    if constexpr (std::is_same_v<Record, scene::Image>) posed = record.body == Key::None;
    Summer summer(scene);
    summer.addFields(record, [&](const scene::FieldInfo& field) {
        return field.key != "path" && !(posed && (field.key == "position" || field.key == "rotation"));
    });
    if constexpr (std::is_same_v<Record, scene::Body>)
        for (const scene::Shape& shape : record.shapes) summer.addFields(shape, [](const auto&) { return true; });
    return summer.sum() + 1; // A record of defaults must not look changed.
}

template Checksum checksumOf(const Scene&, const scene::Compound&);
template Checksum checksumOf(const Scene&, const scene::Body&);
template Checksum checksumOf(const Scene&, const scene::Joint&);
template Checksum checksumOf(const Scene&, const scene::Image&);

} // namespace topple
