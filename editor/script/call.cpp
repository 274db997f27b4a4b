#include "call.h"

#include "text.h"

#include <QJSEngine>
#include <QJSValueIterator>

namespace topple {
namespace {

constexpr quint32 maxPoints = 100'000;

/// It calls nothing of the script's.
std::string describe(const QJSValue& value) {
    if (value.isString()) return inQuotes(value.toString().toStdString());
    if (value.isArray()) return "an array";
    if (value.isCallable()) return "a function";
    return value.isObject() ? "an object" : value.toString().toStdString();
}

QString textOf(scene::Color color) {
    return QString::asprintf("#%02x%02x%02x%02x", color.red, color.green, color.blue, color.alpha);
}

} // namespace

QJSValue ScriptValues::bodies(const std::vector<Key>& keys) const {
    QJSValue array = engine->newArray();
    for (quint32 i = 0; i < keys.size(); ++i) array.setProperty(i, body(keys[i]));
    return array;
}

QJSValue ScriptValues::object(std::initializer_list<std::pair<const char*, QJSValue>> members) const {
    QJSValue made = engine->newObject();
    for (const auto& [name, value] : members) made.setProperty(name, value);
    return made;
}

QJSValue ScriptValues::properties(const Scene& scene, const std::vector<scene::Property>& list) const {
    const auto convert = [&]<class Held>(const Held& held) -> QJSValue {
        if constexpr (std::is_same_v<Held, std::string>) {
            return QString::fromStdString(held);
        } else if constexpr (std::is_same_v<Held, scene::Color>) {
            return textOf(held);
        } else if constexpr (std::is_same_v<Held, Vec2>) {
            return vector(held);
        } else if constexpr (std::is_same_v<Held, Key>) {
            if (held == Key::None) return QJSValue::NullValue;
            if (scene.bodies.find(held)) return body(held);
            if (scene.joints.find(held)) return joint(held);
            return QString::fromStdString(std::string(scene.idOf(held)));
        } else {
            return held;
        }
    };
    QJSValue made = engine->newObject();
    for (const auto& [name, value] : list) made.setProperty(QString::fromStdString(name), std::visit(convert, value));
    return made;
}

void Argument::refuse(const std::string& wanted) const {
    throw Error(name_ + (" must be " + wanted) + ", not " + describe(value_));
}

double Argument::number() const {
    if (!value_.isNumber() || !std::isfinite(value_.toNumber())) refuse("a finite number");
    return value_.toNumber();
}

double Argument::number(double min, double max) const {
    const double value = number();
    if (value < min || value > max) refuse(QString("from %1 to %2").arg(min).arg(max).toStdString());
    return value;
}

double Argument::limit() const {
    if (!value_.isNumber() || std::isnan(value_.toNumber())) refuse("a number");
    return value_.toNumber();
}

bool Argument::flag() const {
    if (!value_.isBool()) refuse("true or false");
    return value_.toBool();
}

std::string Argument::text() const {
    if (!value_.isString()) refuse("a string");
    return value_.toString().toStdString();
}

std::string Argument::wording() const {
    return value_.isNumber() || value_.isBool() ? value_.toString().toStdString() : text();
}

std::size_t Argument::oneOf(std::span<const std::string_view> words) const {
    const auto found = std::ranges::find(words, text());
    if (found != words.end()) return static_cast<std::size_t>(found - words.begin());
    std::string listed;
    for (const std::string_view word : words) listed += (listed.empty() ? "" : ", ") + inQuotes(word);
    refuse("one of " + listed);
}

Vec2 Argument::vector() const {
    if (!value_.isObject() || value_.isArray()) refuse("a vector such as vec(1, 2)");
    try {
        return {member("x").number(), member("y").number()};
    } catch (const Error& error) {
        throw Error(name_ + std::string(".") + error.what());
    }
}

Vec2 Argument::point() const {
    const Vec2 value = vector();
    if (std::abs(value.x) > maxCoordinate || std::abs(value.y) > maxCoordinate)
        throw Error(name_ + std::string(" must be within 1e9 px of the origin"));
    return value;
}

Ring Argument::points() const {
    if (!value_.isArray()) refuse("an array of vectors");
    const quint32 count = value_.property("length").toUInt();
    if (count < 3 || count > maxPoints) throw Error(name_ + std::string(" must hold from 3 to 100,000 vectors"));
    Ring ring;
    for (quint32 i = 0; i < count; ++i) ring.push_back(Argument(value_.property(i), "a point").point());
    return ring;
}

scene::Color Argument::color() const {
    QByteArray digits = QByteArray::fromStdString(text());
    const bool marked = digits.startsWith('#');
    digits.remove(0, 1);
    if (digits.size() == 3)
        for (const int i : {2, 1, 0}) digits.insert(i, digits.at(i));
    if (digits.size() == 6) digits += "ff";
    const QByteArray bytes = QByteArray::fromHex(digits);
    if (!marked || digits.size() != 8 || bytes.toHex() != digits.toLower()) refuse("a colour such as \"#ff8800\"");
    const auto byte = [&](int i) { return static_cast<std::uint8_t>(bytes[i]); };
    return {byte(0), byte(1), byte(2), byte(3)};
}

void Argument::expectMembers(std::span<const std::string_view> names) const {
    if (!value_.isObject() || value_.isArray()) refuse("an object");
    for (QJSValueIterator members(value_); members.next();) {
        const std::string name = members.name().toStdString();
        // The iterator gives symbols too, with this before their description.
        if (name.starts_with('@') || std::ranges::count(names, name) > 0) continue;
        throw Error(name_ + (" has no " + inQuotes(name)) + "; did you mean " + inQuotes(nearestWord(name, names)) +
                    "?");
    }
}

Body Call::body() const {
    const BodyId id = stage.level().body(key());
    if (!stage.space().contains(id))
        throw Error("body " + inQuotes(stage.scene().idOf(key())) + " has been removed; its `exists` tells you so");
    return stage.space()[id];
}

Joint Call::joint() const {
    const JointId id = stage.level().joint(key());
    if (!stage.space().contains(id))
        throw Error("joint " + inQuotes(stage.scene().idOf(key())) + " has been removed; its `exists` tells you so");
    return stage.space()[id];
}

Key Call::cbType(quint32 index) const {
    const Argument id = (*this)(index, "cbType");
    return id.given() ? keyNamed(stage.scene().cbTypes, id.text(), "CbType") : scene::builtin::anyBody;
}

QJSValue Call::bodies(const std::vector<BodyId>& found, Key cbType) const {
    std::vector<Key> keys;
    for (const BodyId id : found)
        if (const Key body = stage.level().keyOf(id); stage.hasCbType(body, cbType)) keys.push_back(body);
    std::ranges::sort(keys);
    keys.erase(std::unique(keys.begin(), keys.end()), keys.end());
    return values.bodies(keys);
}

template <class Record>
Key keyNamed(const scene::List<Record>& list, const std::string& id, const char* kind) {
    if (const auto found = std::ranges::find(list, id, &Record::id); found != list.end()) return found->key;
    std::vector<std::string_view> ids;
    for (const Record& record : list) ids.push_back(record.id);
    throw Error("there is no " + (kind + (" " + inQuotes(id))) +
                (ids.empty() ? "" : "; did you mean " + inQuotes(nearestWord(id, ids)) + "?"));
}

template Key keyNamed(const scene::List<scene::Behaviour>&, const std::string&, const char*);
template Key keyNamed(const scene::List<scene::Body>&, const std::string&, const char*);
template Key keyNamed(const scene::List<scene::Joint>&, const std::string&, const char*);

} // namespace topple
