#pragma once

#include <topple/scene.h>

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <variant>

// One table of fields for each kind of record drives both file formats, the range checks and the editor's inspector.
// A new key is a member of its record and a row in one of the *_fields.cpp.
namespace topple::scene {

inline constexpr std::size_t kindCount = static_cast<std::size_t>(Kind::Export) + 1;

/// The word for it in messages: "material", "cbType".
std::string_view nameOf(Kind kind);

/// Whether records of the kind only judge the level, so that it plays whatever is wrong with them.
constexpr bool isForTesting(Kind kind) {
    return kind == Kind::Test || kind == Kind::Check;
}

/// Whether what is wrong with a record of the kind keeps the level from playing.
constexpr bool bearsOnPlay(Kind kind) {
    return !isForTesting(kind) && kind != Kind::Import && kind != Kind::Export;
}

/// Each says which alternative of Value the field holds.
enum class FieldType : std::uint8_t {
    Flag,        ///< bool
    Number,      ///< double
    Integer,     ///< std::int64_t
    Bits,        ///< std::int64_t, holding 32 bits unsigned
    Choice,      ///< std::int64_t, an index into `choices`
    Vector,      ///< Vec2
    Text,        ///< std::string
    Reference,   ///< Key
    References,  ///< std::vector<Key>
    Points,      ///< Shared<Ring>
    Rings,       ///< Shared<Region>
    NamedBodies, ///< std::vector<NamedBody>
    Parameters,  ///< std::vector<Parameter>
    Color,       ///< Color
    Properties,  ///< std::vector<Property>
    Cues,        ///< std::vector<Cue>
};

/// std::monostate is an optional field that is unset.
using Value = std::variant<std::monostate, bool, double, std::int64_t, Vec2, std::string, Key, std::vector<Key>,
                           Shared<Ring>, Shared<Region>, std::vector<NamedBody>, std::vector<Parameter>, Color,
                           std::vector<Property>, std::vector<Cue>>;

/// Bounds on a number, or on each coordinate of a vector or point.
struct Range {
    double min = -1e30;
    double max = 1e30;
    bool aboveMin = false; ///< Whether `min` itself is ruled out.
};

/// All that is known of a field apart from where it is stored.
struct FieldInfo {
    std::string_view key; ///< As in the file. "a.b" is the key b of the nested object a.
    std::string_view label;
    std::string_view help; ///< One sentence.
    std::string_view unit; ///< "px", "rad", "px/s" and so on, or empty.
    Range range;
    Kind target = Kind::Space;                 ///< What a reference points at.
    std::span<const std::string_view> choices; ///< As in the file, in the order of the enum.
    std::uint32_t variants = ~0U;              ///< Bit n is set if records whose variantOf() is n have this field.
    bool required = false;                     ///< A file must give it, and it is always written.
    FieldType type = FieldType::Flag;
    bool optional = false; ///< It may be unset.
    Value fallback;        ///< The default.

    /// Whether its value may name other records. Properties name ones of any kind, and have no `target`.
    bool refers() const { return target != Kind::Space || type == FieldType::Properties; }
    /// Why the value will not do, such as "must be above 0, not -3", or "" if it will.
    std::string check(const Value& value) const;
    /// Whether a file can leave the value out. -0 is not the default 0, since it can change a simulation's bits.
    bool isDefault(const Value& value) const;
};

/// Which fields a record has depends on a body's, shape's or joint's type and on a listener's event.
template <class Record>
unsigned variantOf(const Record& record) {
    if constexpr (std::is_same_v<Record, Listener>) {
        return static_cast<unsigned>(record.event);
    } else if constexpr (requires { record.type; }) {
        return static_cast<unsigned>(record.type);
    } else {
        return 0;
    }
}

template <class Record>
struct Field : FieldInfo {
    Value (*get)(const Record&) = nullptr;
    /// The value must have passed `check`.
    void (*set)(Record&, Value) = nullptr;

    bool appliesTo(const Record& record) const { return (variants >> variantOf(record) & 1U) != 0; }
};

/// The fields of Settings or of any record but Missing, in the order of a file, without `key`, `id` and `shapes`.
/// A key may have several rows, of which at most one applies to a given record.
template <class Record>
std::span<const Field<Record>> fieldsOf();

/// The row of that key that applies to the record, or null.
template <class Record>
const Field<Record>* findField(const Record& record, std::string_view key) {
    for (const Field<Record>& field : fieldsOf<Record>()) {
        if (field.key == key && field.appliesTo(record)) return &field;
    }
    return nullptr;
}

/// Calls `visit(Key&)` for each reference that the value holds, unset ones too.
void forEachKey(Value& value, const std::function<void(Key&)>& visit);

/// Calls `visit(field, key)` for each reference that the record's own fields hold, unset ones too.
template <class Record, class Visit>
void forEachReference(const Record& record, const Visit& visit) {
    for (const Field<Record>& field : fieldsOf<Record>()) {
        if (!field.refers() || !field.appliesTo(record)) continue;
        Value value = field.get(record);
        forEachKey(value, [&](Key key) { visit(field, key); });
    }
}

/// Points each reference of the record, and of a body's shapes, at what `replace(key)` gives. Where that is None, a
/// list drops the entry and a single reference goes back to its default.
template <class Record, class Replace>
void replaceReferences(Record& record, const Replace& replace) {
    for (const Field<Record>& field : fieldsOf<Record>()) {
        if (!field.refers() || !field.appliesTo(record)) continue;
        Value value = field.get(record);
        forEachKey(value, [&](Key& key) { key = key == Key::None ? key : replace(key); });
        if (auto* keys = std::get_if<std::vector<Key>>(&value)) std::erase(*keys, Key::None);
        field.set(record, field.isDefault(value) ? field.fallback : std::move(value));
    }
    if constexpr (std::is_same_v<Record, Body>) {
        for (Shape& shape : record.shapes) replaceReferences(shape, replace);
    }
}

/// Calls `visit(key, kind, list)` with the file's key for each list of a Scene, const or not, in the file's order.
template <class AnyScene, class Visit>
void forEachList(AnyScene& scene, Visit&& visit) {
    visit("materials", Kind::Material, scene.materials);
    visit("filters", Kind::Filter, scene.filters);
    visit("fluids", Kind::Fluid, scene.fluids);
    visit("groups", Kind::Group, scene.groups);
    visit("cbTypes", Kind::CbType, scene.cbTypes);
    visit("compounds", Kind::Compound, scene.compounds);
    visit("bodies", Kind::Body, scene.bodies);
    visit("joints", Kind::Joint, scene.joints);
    visit("listeners", Kind::Listener, scene.listeners);
    visit("layers", Kind::Layer, scene.layers);
    visit("images", Kind::Image, scene.images);
    visit("behaviours", Kind::Behaviour, scene.behaviours);
    visit("rules", Kind::Rule, scene.rules);
    visit("tests", Kind::Test, scene.tests);
    visit("checks", Kind::Check, scene.checks);
    visit("imports", Kind::Import, scene.imports);
    visit("exports", Kind::Export, scene.exports);
}

/// Something that a reference may name though no list holds it.
struct Builtin {
    Kind kind;
    Key key;
    std::string_view id;
};

std::span<const Builtin> builtins();

/// Why the text cannot be the id of such a record, or "" if it can. It does not look for repeats.
std::string checkId(Kind kind, std::string_view id);

/// Whether no two records of these kinds may have the same id.
constexpr bool shareIds(Kind a, Kind b) {
    const auto interacts = [](Kind kind) {
        return kind == Kind::Body || kind == Kind::Shape || kind == Kind::Compound;
    };
    return a == b || (interacts(a) && interacts(b));
}

/// "#rrggbb", or "#rrggbbaa" unless it is opaque.
std::string colorText(Color color);
/// Reads either of those forms. Throws Error, with only the cause, for any other text.
Color parseColor(std::string_view text);

/// The shape's id, or else BODY/INDEX.
std::string shapeName(const Body& body, std::size_t index);

} // namespace topple::scene
