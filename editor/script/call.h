#pragma once

#include "stage.h"

#include <QJSValue>

class QJSEngine;

namespace topple {

/// The functions of api.js that make the values which scripts see.
struct ScriptValues {
    QJSEngine* engine = nullptr;
    QJSValue makeVector;
    QJSValue makeBody;
    QJSValue makeJoint;

    QJSValue vector(Vec2 value) const { return makeVector.call({value.x, value.y}); }
    QJSValue body(Key key) const { return makeBody.call({static_cast<uint>(key)}); }
    QJSValue joint(Key key) const { return makeJoint.call({static_cast<uint>(key)}); }
    QJSValue bodies(const std::vector<Key>& keys) const;
    QJSValue object(std::initializer_list<std::pair<const char*, QJSValue>> members) const;
    QJSValue properties(const Scene& scene, const std::vector<scene::Property>& list) const;
};

/// A value from a script. Each reading throws Error, naming it, unless it is what is asked for.
class Argument {
public:
    Argument(QJSValue value, const char* name) : value_(std::move(value)), name_(name) {}

    bool given() const { return !value_.isUndefined(); }
    /// Finite.
    double number() const;
    double number(double min, double max) const;
    /// A number that may be infinite.
    double limit() const;
    bool flag() const;
    std::string text() const;
    /// Text, a number or a flag, as text.
    std::string wording() const;
    /// Its place among `words`.
    std::size_t oneOf(std::span<const std::string_view> words) const;
    Vec2 vector() const;
    /// A vector within the engine's bounds on a position.
    Vec2 point() const;
    Ring points() const;
    scene::Color color() const;
    /// Throws Error unless it is an object with no members but these.
    void expectMembers(std::span<const std::string_view> names) const;
    Argument member(const char* name) const { return {value_.property(name), name}; }
    Key key() const { return Key{value_.toUInt()}; }

private:
    [[noreturn]] void refuse(const std::string& wanted) const;

    QJSValue value_;
    const char* name_;
};

/// One call from a script. For a body's or a joint's, the first argument is its key.
struct Call {
    Argument operator()(quint32 index, const char* name) const { return {arguments.property(index), name}; }
    Key key() const { return (*this)(0, "key").key(); }
    /// These two throw Error if it has been removed.
    Body body() const;
    Joint joint() const;
    /// The CbType whose id is that argument, or anyBody if it is left out.
    Key cbType(quint32 index) const;
    /// The level's bodies among these that have the CbType, in order of key.
    QJSValue bodies(const std::vector<BodyId>& found, Key cbType) const;

    ScriptStage& stage;
    const ScriptValues& values;
    const QJSValue& arguments;
};

/// A part of the script API. api.js makes a member of each, from its name.
struct ApiEntry {
    enum class Form : std::uint8_t {
        Getter,
        Setter,
        Question, ///< A method that changes nothing.
        Action,
    };

    const char* owner; ///< "body", "depth", "joint", "game", "g", or "" for what only api.js calls.
    const char* name;
    Form form;
    std::function<QJSValue(const Call&)> run;

    /// `function` may return nothing.
    template <class Function>
    ApiEntry(const char* of, const char* called, Form as, Function function)
        : owner(of), name(called), form(as), run([function](const Call& call) {
              if constexpr (std::is_void_v<decltype(function(call))>) {
                  function(call);
                  return QJSValue();
              } else {
                  return QJSValue(function(call));
              }
          }) {}
};

std::vector<ApiEntry> bodyApi();
std::vector<ApiEntry> jointApi();
std::vector<ApiEntry> gameApi();
std::vector<ApiEntry> drawingApi();

/// The record of that id. Throws Error, with the nearest id, if there is none.
template <class Record>
Key keyNamed(const scene::List<Record>& list, const std::string& id, const char* kind);

} // namespace topple
