#include "text_format.h"

#include "text.h"
#include "text_archive.h"

#include <algorithm>

namespace topple::scene {
namespace {

using Layout = JsonWriter::Layout;

constexpr std::string_view formatName = "topple-scene";

/// "options1" of "options1.include", or "" for a key that is not nested.
std::string_view outerKey(std::string_view key) {
    const std::size_t dot = key.find('.');
    return key.substr(0, dot == std::string_view::npos ? 0 : dot);
}

/// What is often edited has a line for each key, so that two people's changes merge.
template <class Record>
Layout layoutOf(const Record& record) {
    if constexpr (std::is_same_v<Record, Shape>) {
        return record.type == ShapeType::Polygon || record.type == ShapeType::Polyline ? Layout::Lines : Layout::Inline;
    } else if constexpr (std::is_same_v<Record, Test> || std::is_same_v<Record, Check>) {
        return std::is_same_v<Record, Test> ? Layout::Lines : Layout::Inline;
    } else {
        return fieldsOf<Record>().size() <= 3 ? Layout::Inline : Layout::Lines;
    }
}

class Writer {
public:
    explicit Writer(const Scene& scene) : scene_(scene) {}

    std::string write() {
        json().beginObject().key("format").string(formatName).key("version").integer(formatVersion);
        json().key("space").beginObject();
        fields(scene_.space);
        json().end();
        forEachList(scene_, [&](std::string_view key, Kind, const auto& list) { records(key, list); });
        if (json().valueCount() > limits::jsonValues) {
            throw Error(fmt::format("the scene is over the limit of {} values", limits::jsonValues));
        }
        return json().finish();
    }

private:
    JsonWriter& json() { return archive_.json; }

    template <class Records>
    void records(std::string_view key, const Records& list) {
        if (list.empty()) return;
        json().key(key).beginArray();
        for (const auto& record : list) {
            json().beginObject(layoutOf(record));
            if (!record.id.empty()) json().key("id").string(record.id);
            fields(record);
            if constexpr (requires { record.shapes; }) records("shapes", record.shapes);
            json().end();
        }
        json().end();
    }

    template <class Record>
    void fields(const Record& record) {
        // The space is written in full, so that a level plays the same when the engine's defaults are retuned.
        constexpr bool inFull = std::is_same_v<Record, Settings>;
        std::string_view open;
        for (const Field<Record>& field : fieldsOf<Record>()) {
            if (!field.appliesTo(record)) continue;
            const Value value = field.get(record);
            if (!inFull && !field.required && field.isDefault(value)) continue;
            if (const std::string_view outer = outerKey(field.key); outer != open) {
                if (!open.empty()) json().end();
                if (!outer.empty()) json().key(outer).beginObject(Layout::Inline);
                open = outer;
            }
            json().key(field.key.substr(open.empty() ? 0 : open.size() + 1));
            saveValue(archive_, scene_, field, value);
        }
        if (!open.empty()) json().end();
    }

    const Scene& scene_;
    TextOutputArchive archive_;
};

/// The object being read, for messages.
struct Owner {
    Kind kind = Kind::Space;
    std::size_t index = 0;
    std::string_view id;
    std::string_view bodyId; ///< For a shape.

    std::string name() const {
        if (kind == Kind::Space) return "space";
        if (!id.empty()) return fmt::format("{} {}", nameOf(kind), inQuotes(id));
        if (kind == Kind::Shape) return "shape " + inQuotes(fmt::format("{}/{}", bodyId, index));
        return fmt::format("{} number {}", nameOf(kind), index + 1);
    }
};

class Reader {
public:
    Reader(JsonValue root, std::vector<std::string>& warnings) : root_(root), archive_(root), warnings_(warnings) {}

    Scene read() {
        header();
        for (const JsonMember& member : root_.members()) {
            if (member.key != "format" && member.key != "version") section(member);
        }
        linker_.finish();
        if (passedOver_ > limits::warnings) {
            warnings_.push_back(fmt::format("{} more keys were passed over", passedOver_ - limits::warnings));
        }
        return scene_;
    }

private:
    /// Runs `work`, and adds the place, the object and the key to any Error from it.
    template <class Work>
    static auto reading(const Owner* owner, std::string_view key, JsonValue value, const Work& work) {
        const auto context = [&](std::string_view cause) {
            const std::string who = owner ? owner->name() + (key.empty() ? "" : ", ") : "";
            return fmt::format("{}{}: {}", who, key.empty() ? "" : "key " + inQuotes(key), cause);
        };
        try {
            return work();
        } catch (const JsonError& error) {
            throw JsonError(std::string(error.place()), context(error.cause()));
        } catch (const Error& error) {
            value.fail(context(error.what()));
        }
    }

    template <class Describe>
    void passOver(const JsonMember& member, const Describe& describe) {
        if (++passedOver_ <= limits::warnings) warnings_.push_back(member.keyPlace.place() + ": " + describe());
    }

    static std::string unknownKey(std::string_view key, std::span<const std::string_view> known) {
        return fmt::format("unknown key {}; the nearest is \"{}\"", inQuotes(key), nearestWord(key, known));
    }

    /// Read before all else, since nothing can be said of the rest of a newer or foreign file.
    void header() const {
        const auto format = root_.type() == JsonType::Object ? root_.find("format") : std::nullopt;
        if (!format || format->type() != JsonType::String || format->asString() != formatName) {
            format.value_or(root_).fail(fmt::format(R"(this is not a scene: it needs "format": "{}")", formatName));
        }
        if (const auto version = root_.find("version")) {
            reading(nullptr, "version", *version, [&] { requireReadable(version->asInteger()); });
        }
    }

    void section(const JsonMember& member) {
        std::vector<std::string_view> known{"format", "version", "space"};
        if (member.key == "space") {
            const Owner owner;
            return fields(scene_.space, owner, member.value);
        }
        forEachList(scene_, [&]<class Record>(std::string_view key, Kind kind, List<Record>& list) {
            known.push_back(key);
            if (key == member.key) list = List<Record>(records<Record>(kind, nullptr, member, limits::records));
        });
        if (std::ranges::find(known, member.key) == known.end()) {
            passOver(member, [&] { return unknownKey(member.key, known); });
        }
    }

    template <class Record>
    std::vector<Record> records(Kind kind, const Owner* parent, const JsonMember& list, std::size_t most) {
        std::vector<Record> found(reading(parent, list.key, list.value, [&] {
            const std::size_t count = list.value.size();
            if (count <= most) return count;
            throw Error(fmt::format("the scene is over the limit of {} {}", parent ? limits::shapes : most, list.key));
        }));
        Owner owner{kind, 0, {}, parent ? parent->id : std::string_view()};
        for (const JsonValue object : list.value.items()) {
            Record& record = found[owner.index];
            owner.id = {};
            const auto id = reading(&owner, "", object, [&] { return object.find("id"); });
            reading(&owner, "id", id.value_or(object), [&] {
                if (!id && kind != Kind::Shape) throw Error("is missing");
                if (id) owner.id = record.id = id->asString();
                record.key = linker_.define(kind, record.id);
            });
            fields(record, owner, object);
            ++owner.index;
        }
        return found;
    }

    template <class Record>
    void fields(Record& record, const Owner& owner, JsonValue object) {
        const std::vector<JsonMember> members = reading(&owner, "", object, [&] { return object.members(); });
        // A type or an event decides which other keys there are, and it leads the table.
        const std::span<const Field<Record>> table = fieldsOf<Record>();
        const auto lead = table.empty() ? members.end() : std::ranges::find(members, table[0].key, &JsonMember::key);
        if (lead != members.end()) assign(record, owner, table[0], lead->value);

        for (const Field<Record>& field : table) {
            if (!field.required || !field.appliesTo(record)) continue;
            if (std::ranges::find(members, field.key, &JsonMember::key) != members.end()) continue;
            reading(&owner, field.key, object, [&] { throw Error(missingKey(field.key, members)); });
        }
        for (auto member = members.begin(); member != members.end(); ++member) {
            if (member == lead || (member->key == "id" && owner.kind != Kind::Space)) continue;
            if constexpr (std::is_same_v<Record, Body>) {
                if (member->key == "shapes") {
                    record.shapes = records<Shape>(Kind::Shape, &owner, *member, limits::shapes - shapeCount_);
                    shapeCount_ += record.shapes.size();
                    continue;
                }
            }
            keyed(record, owner, *member, {});
        }
    }

    static std::string missingKey(std::string_view key, const std::vector<JsonMember>& members) {
        for (const JsonMember& member : members) {
            if (lowerCase(member.key) == lowerCase(key)) {
                return fmt::format("is missing; {} has the wrong letter case", inQuotes(member.key));
            }
        }
        return "is missing";
    }

    /// Reads a member of the record's object, or of the object nested in it under `outer`.
    template <class Record>
    void keyed(Record& record, const Owner& owner, const JsonMember& member, std::string_view outer) {
        const std::string key = outer.empty() ? member.key : fmt::format("{}.{}", outer, member.key);
        if (const Field<Record>* field = findField(record, key); field && outerKey(key) == outer) {
            return assign(record, owner, *field, member.value);
        }
        const auto nestsHere = [&](const FieldInfo& field) { return !key.empty() && outerKey(field.key) == key; };
        if (std::ranges::none_of(fieldsOf<Record>(), nestsHere)) {
            return passOver(member, [&] { return owner.name() + ": " + whyUnused(record, member.key, outer); });
        }
        for (const JsonMember& inner : reading(&owner, key, member.value, [&] { return member.value.members(); })) {
            keyed(record, owner, inner, key);
        }
    }

    template <class Record>
    static std::string whyUnused(const Record& record, std::string_view key, std::string_view outer) {
        std::vector<std::string_view> known;
        if (outer.empty() && !std::is_same_v<Record, Settings>) known.emplace_back("id");
        if (std::is_same_v<Record, Body>) known.emplace_back("shapes");
        const std::string whole = outer.empty() ? std::string(key) : fmt::format("{}.{}", outer, key);
        for (const Field<Record>& field : fieldsOf<Record>()) {
            const std::string_view within = outerKey(field.key);
            if (field.key == whole && !field.appliesTo(record)) {
                const FieldInfo& lead = fieldsOf<Record>()[0];
                return fmt::format(R"(the key "{}" has no effect when "{}" is "{}")", whole, lead.key,
                                   lead.choices[variantOf(record)]);
            }
            if (outer.empty() && field.appliesTo(record)) known.push_back(within.empty() ? field.key : within);
            if (!outer.empty() && within == outer) known.push_back(field.key.substr(outer.size() + 1));
        }
        return unknownKey(key, known);
    }

    template <class Record>
    void assign(Record& record, const Owner& owner, const Field<Record>& field, JsonValue value) {
        if (value.type() == JsonType::Null && (field.optional || field.type == FieldType::Reference)) return;
        field.set(record,
                  reading(&owner, field.key, value, [&] { return loadValue(archive_.at(value), linker_, field); }));
    }

    JsonValue root_;
    TextInputArchive archive_;
    std::vector<std::string>& warnings_;
    Scene scene_;
    Linker linker_{scene_};
    std::size_t shapeCount_ = 0;
    std::size_t passedOver_ = 0;
};

} // namespace

Scene readText(std::string_view bytes, std::vector<std::string>& warnings) {
    const JsonDocument document(bytes);
    return Reader(document.root(), warnings).read();
}

std::string writeText(const Scene& scene) {
    return Writer(scene).write();
}

} // namespace topple::scene
