#include "field_row.h"

#include <array>

namespace topple::scene {
namespace {

using namespace std::string_view_literals;

constexpr std::array bodyTypes{"dynamic"sv, "static"sv, "kinematic"sv};
constexpr std::array shapeTypes{"circle"sv, "box"sv, "capsule"sv, "polyline"sv, "polygon"sv};
constexpr std::array decompositions{"convex"sv, "triangular"sv};
constexpr std::array jointTypes{"pivot"sv, "weld"sv,  "distance"sv, "angle"sv,
                                "line"sv,  "motor"sv, "pulley"sv,   "symbolic"sv};
constexpr std::array events{"begin"sv, "ongoing"sv, "end"sv, "pre"sv, "wake"sv, "sleep"sv, "break"sv};
constexpr std::array interactions{"collision"sv, "sensor"sv, "fluid"sv, "any"sv};
constexpr std::array subjects{"body"sv, "joint"sv};
constexpr std::array preFlags{"accept"sv, "ignore"sv, "acceptOnce"sv, "ignoreOnce"sv};

template <class Record>
Field<Record> cbTypesRow() {
    return row<&Record::cbTypes>("cbTypes", "CbTypes", "Tags that listeners match.").naming(Kind::CbType);
}

template <class Record>
Field<Record> groupRow() {
    return row<&Record::group>("group", "Group", "The interaction group that it is in.").naming(Kind::Group);
}

template <class Record>
Field<Record> compoundRow() {
    return row<&Record::compound>("compound", "Compound", "The compound that it is part of.").naming(Kind::Compound);
}

template <class Record>
Field<Record> layerRow() {
    return row<&Record::layer>("layer", "Layer", "The layer that it is drawn in.").naming(Kind::Layer);
}

template <class Record>
Field<Record> originalRow(Kind kind) {
    return row<&Record::original>("original", "Follows", "The part of a prefab that it is an instance of.")
        .naming(kind);
}

template <class Record>
Field<Record> depthRow() {
    return row<&Record::z>("z", "Depth", "How far it is from the viewer; nothing collides along z.")
        .in("px", coordinate);
}

template <class Record>
Field<Record> behavioursRow() {
    return row<&Record::behaviours>("behaviours", "Behaviours", "The scripts that run for it.").naming(Kind::Behaviour);
}

template <class Record>
Field<Record> customRow() {
    return row<&Record::custom>("custom", "Properties", "Values of your own, for the game to read.");
}

} // namespace

template <>
std::vector<Field<CbType>> table() {
    return {};
}

// clang-format off

template <>
std::vector<Field<Settings>> table() {
    constexpr auto of = &Settings::properties;
    return {
        row<of, &SpaceDef::gravity>("gravity", "Gravity", "How every dynamic body accelerates; y points down.")
            .in("px/s²"),
        row<of, &SpaceDef::linearDrag>("linearDrag", "Linear drag", "The rate at which a body's speed decays.")
            .in("/s", notNegative),
        row<of, &SpaceDef::angularDrag>("angularDrag", "Angular drag", "The rate at which its spin decays.")
            .in("/s", notNegative),
        row<&Settings::stepRate>("stepRate", "Step rate", "Steps in a second of play.")
            .in("Hz", {0.1, 1e6}),
        row<of, &SpaceDef::sleep>("sleep", "Sleep", "Bodies at rest fall asleep, and then cost nothing."),
        row<&Settings::seed>("seed", "Seed", "Where random numbers start.")
            .within({0, 0xFFFFFFFF}),
        row<of, &SpaceDef::substeps>("substeps", "Sub-steps", "More make stacks and joints stiffer, and steps slower.")
            .within({1, 256}),
        row<of, &SpaceDef::velocityIterations>("velocityIterations", "Velocity passes", "Solver passes in a sub-step.")
            .within({1, 256}),
        row<of, &SpaceDef::positionIterations>("positionIterations", "Position passes",
                                               "The most passes that remove leftover position error.")
            .within({0, 256}),
        behavioursRow<Settings>(),
        customRow<Settings>(),
    };
}

template <>
std::vector<Field<Material>> table() {
    constexpr auto of = &Material::properties;
    using M = topple::Material;
    return {
        row<of, &M::elasticity>("elasticity", "Elasticity", "Bounce; a pair takes its mean, kept within 0 to 1.")
            .within(anyNumber),
        row<of, &M::dynamicFriction>("dynamicFriction", "Dynamic friction", "Friction while sliding.")
            .within(notNegative),
        row<of, &M::staticFriction>("staticFriction", "Static friction", "Friction before sliding starts.")
            .within(notNegative),
        row<of, &M::rollingFriction>("rollingFriction", "Rolling friction", "The lever arm that resists rolling.")
            .in("px", notNegative),
        row<of, &M::density>("density", "Density", "A 100 x 100 box of density 1 weighs 10 kg.")
            .in("g/px²", notNegative),
        row<&Material::color>("color", "Colour", "How its shapes are drawn; unset, the editor chooses."),
    };
}

template <>
std::vector<Field<Filter>> table() {
    constexpr auto of = &Filter::properties;
    using F = topple::Filter;
    return {
        row<of, &F::collisionGroup>("collisionGroup", "Collision group", "What it is, for collisions.").asBits(),
        row<of, &F::collisionMask>("collisionMask", "Collision mask", "The groups that it collides with.").asBits(),
        row<of, &F::sensorGroup>("sensorGroup", "Sensor group", "What it is, for sensors.").asBits(),
        row<of, &F::sensorMask>("sensorMask", "Sensor mask", "The groups that it senses or is sensed by.").asBits(),
        row<of, &F::fluidGroup>("fluidGroup", "Fluid group", "What it is, for fluids.").asBits(),
        row<of, &F::fluidMask>("fluidMask", "Fluid mask", "The groups that it floats or floats in.").asBits(),
    };
}

template <>
std::vector<Field<Fluid>> table() {
    constexpr auto of = &Fluid::properties;
    using F = topple::Fluid;
    return {
        row<of, &F::density>("density", "Density", "Shapes that are less dense float.")
            .in("g/px²", notNegative),
        row<of, &F::viscosity>("viscosity", "Viscosity", "How quickly it slows what moves through it.")
            .in("/s", notNegative),
        row<of, &F::gravity>("gravity", "Gravity", "What buoyancy opposes; unset, the space's gravity.")
            .in("px/s²"),
    };
}

template <>
std::vector<Field<Group>> table() {
    return {
        row<&Group::ignore>("ignore", "Ignore", "Shapes whose nearest common group is this one do not interact."),
        row<&Group::parent>("parent", "Parent", "The group that this one is in.").naming(Kind::Group),
    };
}

template <>
std::vector<Field<Compound>> table() {
    return {
        row<&Compound::parent>("parent", "Parent", "The compound that this one is part of.").naming(Kind::Compound),
        groupRow<Compound>(),
        cbTypesRow<Compound>(),
        row<&Compound::position>("position", "Position", "The origin that its members are measured from.")
            .in("px", coordinate),
        row<&Compound::rotation>("rotation", "Rotation", "How far it has been turned clockwise as a whole.")
            .in("rad"),
        row<&Compound::scale>("scale", "Scale", "An instance's size beside its prefab's; below 0, it is mirrored.")
            .within(coordinate),
        originalRow<Compound>(Kind::Compound),
        customRow<Compound>(),
    };
}

template <>
std::vector<Field<Body>> table() {
    using enum BodyType;
    return {
        row<&Body::type>("type", "Type", "Dynamic bodies are pushed about, kinematic ones push, and static ones stay.")
            .oneOf(bodyTypes),
        row<&Body::position>("position", "Position", "Where its own origin is.")
            .in("px", coordinate),
        row<&Body::rotation>("rotation", "Rotation", "How far it is turned clockwise.")
            .in("rad"),
        row<&Body::velocity>("velocity", "Velocity", "How fast its centre of mass moves at the start.")
            .in("px/s").only(Dynamic, Kinematic),
        row<&Body::angularVel>("angularVel", "Spin", "How fast it turns clockwise at the start.")
            .in("rad/s").only(Dynamic, Kinematic),
        row<&Body::force>("force", "Force", "A push on its centre of mass, on every step.")
            .in("kg px/s²").only(Dynamic),
        row<&Body::torque>("torque", "Torque", "A clockwise twist, on every step.")
            .in("kg px²/s²").only(Dynamic),
        row<&Body::surfaceVel>("surfaceVel", "Surface velocity", "Its surface runs like a belt, clockwise for +x.")
            .in("px/s"),
        row<&Body::kinematicVel>("kinematicVel", "Felt velocity", "A velocity that others feel, though it stays put.")
            .in("px/s"),
        row<&Body::kinAngVel>("kinAngVel", "Felt spin", "A spin that others feel, though it does not turn.")
            .in("rad/s"),
        row<&Body::allowMovement>("allowMovement", "Can move", "Forces and contacts may change its velocity."),
        row<&Body::allowRotation>("allowRotation", "Can turn", "Forces and contacts may change its spin."),
        row<&Body::bullet>("bullet", "Bullet", "At speed it is swept against dynamic bodies too."),
        row<&Body::disableCCD>("disableCCD", "No sweeping", "Turns off continuous collision for it."),
        row<&Body::gravityScale>("gravityScale", "Gravity scale", "Multiplies the gravity that it feels."),
        row<&Body::mass>("mass", "Mass", "Unset, it follows from the shapes.")
            .in("kg", positive),
        row<&Body::inertia>("inertia", "Inertia", "Resistance to turning. Unset, it follows from the shapes.")
            .in("kg px²", positive),
        compoundRow<Body>(),
        groupRow<Body>(),
        cbTypesRow<Body>(),
        layerRow<Body>(),
        depthRow<Body>(),
        behavioursRow<Body>(),
        originalRow<Body>(Kind::Body),
        customRow<Body>(),
    };
}

template <>
std::vector<Field<Shape>> table() {
    using enum ShapeType;
    return {
        row<&Shape::type>("type", "Type", "What kind of shape it is.")
            .oneOf(shapeTypes).mandatory(),
        row<&Shape::from>("from", "From", "The centre of one end.")
            .in("px", coordinate).only(Capsule).mandatory(),
        row<&Shape::to>("to", "To", "The centre of the other end.")
            .in("px", coordinate).only(Capsule).mandatory(),
        row<&Shape::radius>("radius", "Radius", "Half its width.")
            .in("px", {0, maxCoordinate, true}).only(Circle, Capsule).mandatory(),
        row<&Shape::size>("size", "Size", "Its whole width and height.")
            .in("px", extent).only(Box).mandatory(),
        row<&Shape::center>("center", "Centre", "Where it is on its body.")
            .in("px", coordinate).only(Circle, Box),
        row<&Shape::rotation>("rotation", "Rotation", "How far it is turned clockwise on its body.")
            .in("rad").only(Box),
        row<&Shape::points>("points", "Points", "The corners of a line that is solid from both sides.")
            .in("px", coordinate).only(Polyline).mandatory(),
        row<&Shape::closed>("closed", "Closed", "The last point joins the first.")
            .only(Polyline),
        row<&Shape::outline>("outline", "Outline", "Its corners, as drawn.")
            .in("px", coordinate).only(Polygon).mandatory(),
        row<&Shape::holes>("holes", "Holes", "More rings, filled even-odd with the outline.")
            .in("px", coordinate).only(Polygon),
        row<&Shape::simplify>("simplify", "Simplify", "How far the simulated outline may stray from the drawn one.")
            .in("px", {0, maxCoordinate}).only(Polygon),
        row<&Shape::decomposition>("decomposition", "Pieces", "What it is cut into for collisions.")
            .oneOf(decompositions).only(Polygon),
        row<&Shape::material>("material", "Material", "Its bounce, friction and density.")
            .naming(Kind::Material),
        row<&Shape::filter>("filter", "Filter", "Which shapes it may interact with.")
            .naming(Kind::Filter),
        row<&Shape::sensor>("sensor", "Sensor", "It notices overlaps, and stops nothing."),
        row<&Shape::fluid>("fluid", "Fluid", "What it is filled with; things float in it.")
            .naming(Kind::Fluid),
        groupRow<Shape>(),
        cbTypesRow<Shape>(),
        row<&Shape::original>("original", "Follows", "Which shape of its body's original it is an instance of, from 0.")
            .within({0, 0xFFFFFFFF}),
        customRow<Shape>(),
    };
}

template <>
std::vector<Field<Joint>> table() {
    using enum JointType;
    return {
        row<&Joint::type>("type", "Type", "What kind of joint it is.")
            .oneOf(jointTypes).mandatory(),
        row<&Joint::body1>("body1", "First body", "One of the bodies that it joins.")
            .naming(Kind::Body).only(Pivot, Weld, Distance, Angle, Line, Motor, Pulley),
        row<&Joint::body2>("body2", "Second body", "The other body that it joins.")
            .naming(Kind::Body).only(Pivot, Weld, Distance, Angle, Line, Motor, Pulley),
        row<&Joint::body3>("body3", "Third body", "One end of the second stretch of rope.")
            .naming(Kind::Body).only(Pulley),
        row<&Joint::body4>("body4", "Fourth body", "The other end of the second stretch of rope.")
            .naming(Kind::Body).only(Pulley),
        row<&Joint::anchor1>("anchor1", "First anchor", "Where it holds the first body, local to it.")
            .in("px", coordinate).only(Pivot, Weld, Distance, Line, Pulley),
        row<&Joint::anchor2>("anchor2", "Second anchor", "Where it holds the second body, local to it.")
            .in("px", coordinate).only(Pivot, Weld, Distance, Line, Pulley),
        row<&Joint::anchor3>("anchor3", "Third anchor", "Where it holds the third body, local to it.")
            .in("px", coordinate).only(Pulley),
        row<&Joint::anchor4>("anchor4", "Fourth anchor", "Where it holds the fourth body, local to it.")
            .in("px", coordinate).only(Pulley),
        row<&Joint::phase>("phase", "Phase", "The second body's rotation less the first's.")
            .in("rad").only(Weld),
        row<&Joint::direction>("direction", "Direction", "The way the line runs, local to the first body.")
            .only(Line),
        row<&Joint::min>("min", "Shortest", "The least length; unset, 0.")
            .in("px", anySize).only(Distance, Pulley),
        row<&Joint::max>("max", "Longest", "The greatest length; unset, unbounded.")
            .in("px", anySize).only(Distance, Pulley),
        row<&Joint::min>("min", "Least angle", "The lower limit on ratio x second rotation - first; unset, none.")
            .in("rad", anyFinite).only(Angle),
        row<&Joint::max>("max", "Greatest angle", "The upper limit on ratio x second rotation - first; unset, none.")
            .in("rad", anyFinite).only(Angle),
        row<&Joint::min>("min", "Least travel", "The lower limit along the line; unset, none.")
            .in("px", anyFinite).only(Line),
        row<&Joint::max>("max", "Greatest travel", "The upper limit along the line; unset, none.")
            .in("px", anyFinite).only(Line),
        row<&Joint::rate>("rate", "Rate", "What it holds ratio x second spin - first at.")
            .in("rad/s").only(Motor),
        row<&Joint::ratio>("ratio", "Ratio", "The gearing: it multiplies the second rotation, or stretch of rope.")
            .only(Angle, Motor, Pulley),
        row<&Joint::source>("source", "Source", "The constraint, as text.")
            .only(Symbolic).mandatory(),
        row<&Joint::bodies>("bodies", "Bodies", "The body that each name in the source stands for.")
            .naming(Kind::Body).only(Symbolic),
        row<&Joint::parameters>("parameters", "Parameters", "The value of each scalar and vector in the source.")
            .within(anyNumber).only(Symbolic),
        row<&Joint::active>("active", "Active", "Whether it acts at all."),
        row<&Joint::ignore>("ignore", "Ignore contact", "Its bodies pass through each other."),
        row<&Joint::stiff>("stiff", "Stiff", "It holds exactly; otherwise it is a spring."),
        row<&Joint::frequency>("frequency", "Frequency", "How fast it swings as a spring; higher is stiffer.")
            .in("Hz", positive),
        row<&Joint::damping>("damping", "Damping", "As a spring, 0 swings on and 1 just settles.")
            .within(notNegative),
        row<&Joint::maxForce>("maxForce", "Most force", "Caps a spring or motor, or breaks the joint; unset, none.")
            .in("kg px/s²", anySize).only(Pivot, Weld, Distance, Line, Pulley, Symbolic),
        row<&Joint::maxForce>("maxForce", "Most torque", "Caps a spring or motor, or breaks the joint; unset, none.")
            .in("kg px²/s²", anySize).only(Angle, Motor),
        row<&Joint::maxError>("maxError", "Most error", "Caps a spring's speed of return, or breaks the joint.")
            .within(anySize),
        row<&Joint::breakUnderForce>("breakUnderForce", "Break under force", "It breaks past the most force."),
        row<&Joint::breakUnderError>("breakUnderError", "Break under error", "It breaks past the most error."),
        row<&Joint::removeOnBreak>("removeOnBreak", "Remove on break", "Otherwise a broken joint is only inactive."),
        compoundRow<Joint>(),
        cbTypesRow<Joint>(),
        originalRow<Joint>(Kind::Joint),
        customRow<Joint>(),
    };
}

template <>
std::vector<Field<Listener>> table() {
    using enum CbEvent;
    constexpr auto first = &Listener::options1;
    constexpr auto second = &Listener::options2;
    return {
        row<&Listener::event>("event", "Event", "What it waits for.")
            .oneOf(events).mandatory(),
        row<&Listener::interaction>("interaction", "Interaction", "The kind of touch that it hears of.")
            .oneOf(interactions).only(Begin, Ongoing, End, Pre),
        row<&Listener::subject>("subject", "Subject", "Whether it hears of bodies or of joints.")
            .oneOf(subjects).only(Wake, Sleep),
        row<first, &Options::include>("options1.include", "First has", "The first object needs one of these.")
            .naming(Kind::CbType),
        row<first, &Options::exclude>("options1.exclude", "First lacks", "The first object may have none of these.")
            .naming(Kind::CbType),
        row<second, &Options::include>("options2.include", "Second has", "The second object needs one of these.")
            .naming(Kind::CbType).only(Begin, Ongoing, End, Pre),
        row<second, &Options::exclude>("options2.exclude", "Second lacks", "The second object may have none of these.")
            .naming(Kind::CbType).only(Begin, Ongoing, End, Pre),
        row<&Listener::precedence>("precedence", "Precedence", "Higher runs first; on a tie, the earlier in the list.")
            .within({-2147483648.0, 2147483647}),
        row<&Listener::allowSleepingCallbacks>("allowSleepingCallbacks", "While asleep", "It hears of sleeping pairs.")
            .only(Begin, Ongoing, End),
        row<&Listener::flag>("flag", "Answer", "Whether the pair interacts. Unset, it changes nothing.")
            .oneOf(preFlags).only(Pre),
        row<&Listener::pure>("pure", "Pure", "Its answer depends only on the pair, which may therefore sleep.")
            .only(Pre),
        row<&Listener::oneWay>("oneWay", "One way", "The way, local to the second, that the first may pass through.")
            .only(Pre),
    };
}

template <>
std::vector<Field<Layer>> table() {
    return {
        row<&Layer::hidden>("hidden", "Hidden", "What is in it is not drawn, though it still plays."),
        row<&Layer::locked>("locked", "Locked", "What is in it cannot be picked on the canvas."),
        depthRow<Layer>(),
        customRow<Layer>(),
    };
}

template <>
std::vector<Field<Image>> table() {
    return {
        row<&Image::path>("path", "File", "The picture's file, from the folder of the level.")
            .mandatory(),
        row<&Image::body>("body", "Body", "The body that it moves with; with none, it is a backdrop.")
            .naming(Kind::Body),
        row<&Image::position>("position", "Position", "Where its centre is, local to its body.")
            .in("px", coordinate),
        row<&Image::rotation>("rotation", "Rotation", "How far it is turned clockwise.")
            .in("rad"),
        row<&Image::scale>("scale", "Scale", "Level pixels to one of its own; below 0, it is mirrored.")
            .within(coordinate),
        row<&Image::opacity>("opacity", "Opacity", "0 is unseen, and 1 hides what is behind.")
            .within({0, 1}),
        layerRow<Image>(),
        depthRow<Image>(),
        originalRow<Image>(Kind::Image),
        customRow<Image>(),
    };
}

// clang-format on

template std::span<const Field<Settings>> fieldsOf();
template std::span<const Field<Material>> fieldsOf();
template std::span<const Field<Filter>> fieldsOf();
template std::span<const Field<Fluid>> fieldsOf();
template std::span<const Field<Group>> fieldsOf();
template std::span<const Field<CbType>> fieldsOf();
template std::span<const Field<Compound>> fieldsOf();
template std::span<const Field<Body>> fieldsOf();
template std::span<const Field<Shape>> fieldsOf();
template std::span<const Field<Joint>> fieldsOf();
template std::span<const Field<Listener>> fieldsOf();
template std::span<const Field<Layer>> fieldsOf();
template std::span<const Field<Image>> fieldsOf();

} // namespace topple::scene
