#pragma once

#include <topple/geometry.h>
#include <topple/properties.h>
#include <topple/scene_list.h>

#include <optional>
#include <string>
#include <string_view>
#include <variant>

// The records of a Scene that say what is in the level. See scene.h.
namespace topple::scene {

/// The keys of what every scene has without listing it. A listed material of such a key or id replaces the preset.
namespace builtin {
inline constexpr Key world{1};
inline constexpr Key defaultMaterial{2}, wood{3}, steel{4}, ice{5}, rubber{6}, glass{7}, sand{8};
inline constexpr Key anyBody{9}, anyShape{10}, anyCompound{11}, anyConstraint{12};
} // namespace builtin

/// The sorts of record.
enum class Kind : std::uint8_t {
    Space,
    Material,
    Filter,
    Fluid,
    Group,
    CbType,
    Compound,
    Body,
    Shape,
    Joint,
    Listener,
    Layer,
    Image,
    Behaviour,
    Rule,
    Test,
    Check,
    Import,
    Export,
};

/// sRGB with straight alpha.
struct Color {
    std::uint8_t red = 0;
    std::uint8_t green = 0;
    std::uint8_t blue = 0;
    std::uint8_t alpha = 255;

    /// This colour with its alpha multiplied by `opacity`, 0 to 1.
    constexpr Color faded(double opacity) const {
        return {red, green, blue, static_cast<std::uint8_t>(alpha * opacity)};
    }
    friend constexpr bool operator==(Color, Color) = default;
};

/// A designer's own value, for the game to read. A Key names any listed record, or is None.
struct Property {
    std::string name;
    std::variant<bool, double, std::string, Color, Vec2, Key> value;

    friend bool operator==(const Property&, const Property&) = default;
};

/// The value of the property of that name, or null if there is none or it is not a T.
///
///     if (const double* worth = scene::findProperty<double>(coin.custom, "worth")) score += *worth;
template <class T>
const T* findProperty(const std::vector<Property>& properties, std::string_view name) {
    for (const Property& property : properties)
        if (property.name == name) return std::get_if<T>(&property.value);
    return nullptr;
}

/// The file's `space`.
struct Settings {
    SpaceDef properties;
    double stepRate = 60;   ///< Steps a second.
    std::uint32_t seed = 1; ///< Where random numbers start.
    std::vector<Property> custom;
    std::vector<Key> behaviours; ///< Those that run once for the level, with no body.

    friend bool operator==(const Settings&, const Settings&) = default;
};

struct Material {
    Key key{};
    std::string id;
    topple::Material properties;
    std::optional<Color> color; ///< How it is drawn. Unset, the editor chooses.

    friend bool operator==(const Material&, const Material&) = default;
};

struct Filter {
    Key key{};
    std::string id;
    topple::Filter properties;

    friend bool operator==(const Filter&, const Filter&) = default;
};

struct Fluid {
    Key key{};
    std::string id;
    topple::Fluid properties;

    friend bool operator==(const Fluid&, const Fluid&) = default;
};

/// An interaction group. The nearest group that two shapes have in common decides whether they ignore each other.
struct Group {
    Key key{};
    std::string id;
    bool ignore = false;
    Key parent{};

    friend bool operator==(const Group&, const Group&) = default;
};

/// A tag that listeners match.
struct CbType {
    Key key{};
    std::string id;

    friend bool operator==(const CbType&, const CbType&) = default;
};

/// Bodies, joints and other compounds that belong together. Members name their compound.
struct Compound {
    Key key{};
    std::string id;
    Key parent{};
    Key group{};
    std::vector<Key> cbTypes;
    Vec2 position;       ///< px. With `rotation`, the frame that a prefab's members are measured in. It moves nothing.
    double rotation = 0; ///< Radians.
    Vec2 scale{1, 1};    ///< An instance's size beside its prefab's; below 0, it is mirrored. Its members include it.
    Key original{};      ///< In an instance of a prefab, the record that it follows.
    std::vector<Property> custom;

    friend bool operator==(const Compound&, const Compound&) = default;
};

enum class ShapeType : std::uint8_t { Circle, Box, Capsule, Polyline, Polygon };

/// Lengths are in pixels, local to the body. Members that do not suit its type are neither used nor saved.
struct Shape {
    Key key{};
    std::string id; ///< May be empty; it then goes by BODY/INDEX.
    ShapeType type = ShapeType::Circle;

    double radius = 0;    ///< Circle and capsule.
    Vec2 center;          ///< Circle and box.
    Vec2 size;            ///< Box.
    double rotation = 0;  ///< Box; radians.
    Vec2 from;            ///< Capsule.
    Vec2 to;              ///< Capsule.
    Shared<Ring> points;  ///< Polyline.
    bool closed = false;  ///< Polyline.
    Shared<Ring> outline; ///< Polygon, as drawn: any winding, filled even-odd with its holes.
    Shared<Region> holes; ///< Polygon.
    double simplify = 0;  ///< Polygon: how far the simulated outline may stray from the drawn one.
    Decomposition decomposition = Decomposition::Convex; ///< Polygon: Convex or Triangular.

    Key material = builtin::defaultMaterial;
    Key filter{}; ///< None is the default Filter.
    bool sensor = false;
    Key fluid{}; ///< Naming one makes the shape a fluid.
    Key group{};
    std::vector<Key> cbTypes;
    /// In an instance of a prefab, which of the shapes of its body's original it follows, from 0.
    std::optional<std::uint32_t> original;
    std::vector<Property> custom;

    friend bool operator==(const Shape&, const Shape&) = default;
};

/// A static body's velocities, and the force and torque of any but a dynamic one, are neither used nor saved.
struct Body {
    Key key{};
    std::string id;
    BodyType type = BodyType::Dynamic;
    Vec2 position;         ///< px: the body's own origin.
    double rotation = 0;   ///< Radians; never wrapped.
    Vec2 velocity;         ///< px/s, of its centre of mass.
    double angularVel = 0; ///< rad/s.
    Vec2 force;            ///< kg px/s², on every step.
    double torque = 0;     ///< kg px²/s², on every step.
    Vec2 surfaceVel;       ///< px/s, in the frame of each contact: a conveyor belt.
    Vec2 kinematicVel;     ///< px/s that others feel, though it never moves the body.
    double kinAngVel = 0;  ///< rad/s, likewise.
    bool allowMovement = true;
    bool allowRotation = true;
    bool bullet = false;
    bool disableCCD = false;
    double gravityScale = 1;
    std::optional<double> mass;    ///< kg. Unset, it follows from the shapes.
    std::optional<double> inertia; ///< kg px². Unset, it follows from the shapes.
    Key compound{};
    Key group{};
    std::vector<Key> cbTypes;
    Key layer{};    ///< None is the base layer, below all others.
    Key original{}; ///< In an instance of a prefab, the record that it follows.
    std::vector<Property> custom;
    std::vector<Shape> shapes;
    double z = 0; ///< px away from the viewer, beyond its layer. It has no bearing on the simulation.
    std::vector<Key> behaviours;

    friend bool operator==(const Body&, const Body&) = default;
};

enum class JointType : std::uint8_t { Pivot, Weld, Distance, Angle, Line, Motor, Pulley, Symbolic };

/// The body that a name in a symbolic joint's source stands for.
struct NamedBody {
    std::string name;
    Key body{};

    friend bool operator==(const NamedBody&, const NamedBody&) = default;
};

/// The value of a scalar or vector in a symbolic joint's source.
struct Parameter {
    std::string name;
    std::variant<double, Vec2> value;

    friend bool operator==(const Parameter&, const Parameter&) = default;
};

/// Members that do not suit its type are neither used nor saved.
struct Joint {
    Key key{};
    std::string id;
    JointType type = JointType::Pivot;

    Key body1{}, body2{};      ///< A body, or builtin::world.
    Key body3{}, body4{};      ///< Pulley.
    Vec2 anchor1, anchor2;     ///< px, each local to its body.
    Vec2 anchor3, anchor4;     ///< Pulley.
    double phase = 0;          ///< Weld: radians from the first body to the second.
    Vec2 direction{1, 0};      ///< Line: local to the first body.
    std::optional<double> min; ///< px, or radians for an angle joint. Unset, it is unbounded (0 for a length).
    std::optional<double> max; ///< Likewise.
    double rate = 0;           ///< Motor: rad/s.
    double ratio = 1;          ///< Angle, motor and pulley.
    std::string source;        ///< Symbolic, as are the next two.
    std::vector<NamedBody> bodies;
    std::vector<Parameter> parameters;

    bool active = true;
    bool ignore = false; ///< Whether its bodies pass through each other.
    bool stiff = true;
    double frequency = 10; ///< Hz, when not stiff.
    double damping = 1;    ///< The damping ratio, when not stiff.
    std::optional<double> maxForce;
    std::optional<double> maxError;
    bool breakUnderForce = false;
    bool breakUnderError = false;
    bool removeOnBreak = true;
    Key compound{};
    std::vector<Key> cbTypes;
    Key original{}; ///< In an instance of a prefab, the record that it follows.
    std::vector<Property> custom;

    friend bool operator==(const Joint&, const Joint&) = default;
};

/// Matches whatever has one of the included CbTypes and none of the excluded.
struct Options {
    std::vector<Key> include;
    std::vector<Key> exclude;

    friend bool operator==(const Options&, const Options&) = default;
};

enum class Subject : std::uint8_t { Body, Joint };

/// Members that do not suit its event are neither used nor saved.
struct Listener {
    Key key{};
    std::string id;
    CbEvent event = CbEvent::Begin;
    InteractionType interaction = InteractionType::Collision; ///< For pairs.
    Subject subject = Subject::Body;                          ///< For Wake and Sleep.
    Options options1;
    Options options2;   ///< For pairs.
    int precedence = 0; ///< Higher runs first; on a tie, the earlier in the list.
    bool allowSleepingCallbacks = false;
    std::optional<PreFlag> flag; ///< Pre: its answer. Unset, it changes nothing.
    bool pure = false;           ///< Pre: whether the pair may sleep.
    std::optional<Vec2> oneWay;  ///< Pre: the direction, local to the second, in which the first may pass through.

    friend bool operator==(const Listener&, const Listener&) = default;
};

/// Orders drawing: the first listed is the lowest. It has no bearing on the simulation.
struct Layer {
    Key key{};
    std::string id;
    bool hidden = false;
    bool locked = false; ///< Whether the editor's pointer passes over what is in it.
    std::vector<Property> custom;
    double z = 0; ///< px away from the viewer.

    friend bool operator==(const Layer&, const Layer&) = default;
};

/// A body's art, or a backdrop.
struct Image {
    Key key{};
    std::string id;
    std::string path;    ///< UTF-8, parted by `/`, and relative to the folder of the scene's file.
    Key body{};          ///< None for a backdrop.
    Vec2 position;       ///< px: where its centre is, local to its body.
    double rotation = 0; ///< Radians about its centre, after scaling.
    Vec2 scale{1, 1};    ///< Level pixels to one of its own. Below 0, it is mirrored.
    double opacity = 1;
    Key layer{};    ///< A backdrop's. Art is in its body's.
    Key original{}; ///< In an instance of a prefab, the record that it follows.
    std::vector<Property> custom;
    double z = 0; ///< px away from the viewer, beyond its body or layer.

    friend bool operator==(const Image&, const Image&) = default;
};

} // namespace topple::scene
