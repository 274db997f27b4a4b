#include "played.h"

#include <regex>

// Godot 4 is not run. Its scenes are held against its manual, and against those that Godot 3 is seen to play.

using namespace topple;

namespace {

/// A heading and the properties under it.
struct Entry {
    std::string kind;
    std::map<std::string, std::string> values; ///< The heading's keys start with '@'.

    std::string operator[](const std::string& key) const { return values.contains(key) ? values.at(key) : ""; }
    /// The numbers of a property, which are 0 if it is not there.
    std::vector<double> numbers(const std::string& key) const {
        std::string text = (*this)[key];
        text.erase(0, text.find('(') + 1);
        std::ranges::replace(text, ',', ' ');
        std::istringstream words(text);
        std::vector<double> all(std::istream_iterator<double>(words), {});
        all.resize(std::max<std::size_t>(all.size(), 2));
        return all;
    }
    Vec2 vector(const std::string& key) const { return {numbers(key)[0], numbers(key)[1]}; }
    std::string path() const {
        return (*this)["@parent"] == "." ? (*this)["@name"] : (*this)["@parent"] + "/" + (*this)["@name"];
    }
};

struct Written {
    Written(const Scene& scene, scene::ExportType type) {
        const TempFolder project;
        project.write("project.godot", "");
        notices = exportTo(project / "level.tscn", scene, {.type = type, .copyImages = true});
        text = project.read("level.tscn");
        const std::regex field(R"re((\w+)=("([^"]*)"|\[.*\](?=\])|\d+))re");
        std::istringstream lines(text);
        for (std::string line; std::getline(lines, line);) {
            if (line.starts_with('[')) {
                entries.push_back({line.substr(1, line.find(' ') - 1)});
                for (std::sregex_iterator match(line.begin(), line.end(), field), end; match != end; ++match)
                    entries.back().values["@" + match->str(1)] = match->str((*match)[3].matched ? 3 : 2);
            } else if (const auto equals = line.find(" = ");
                       equals != std::string::npos && line.find_first_of(" \t") == equals) {
                entries.back().values[line.substr(0, equals)] = line.substr(equals + 3);
            }
        }
    }

    const Entry& node(const std::string& path) const {
        const auto found = std::ranges::find(entries, path, &Entry::path);
        REQUIRE(found != entries.end());
        return *found;
    }

    std::string text, notices;
    std::vector<Entry> entries;
};

/// The properties of each class that Godot 4's class reference lists, among those that an export might write.
bool isKnown(const std::string& type, const std::string& key) {
    const std::string node = " position rotation scale visible modulate z_index ";
    const std::string collider = node + "collision_layer collision_mask ";
    const std::string body = collider + "physics_material_override ";
    const std::string joint = node + "node_a node_b disable_collision ";
    const std::map<std::string, std::string> classes{
        {"Node", ""},
        {"Node2D", node + "script gravity linear_damp angular_damp steps_per_second ignoring moving "},
        {"Sprite2D", node + "texture "},
        {"Area2D", collider + "linear_damp_space_override angular_damp_space_override linear_damp angular_damp "},
        {"StaticBody2D", body + "constant_linear_velocity constant_angular_velocity "},
        {"AnimatableBody2D", body},
        {"RigidBody2D", body + "mass inertia center_of_mass_mode center_of_mass gravity_scale lock_rotation can_sleep "
                               "continuous_cd linear_velocity angular_velocity constant_force constant_torque "},
        {"CollisionShape2D", node + "shape one_way_collision "},
        {"PinJoint2D", joint + "motor_enabled motor_target_velocity angular_limit_enabled angular_limit_lower "
                               "angular_limit_upper "},
        {"GrooveJoint2D", joint + "length initial_offset "},
        {"DampedSpringJoint2D", joint + "length rest_length stiffness damping "},
        {"CircleShape2D", " radius "},
        {"CapsuleShape2D", " radius height "},
        {"RectangleShape2D", " size "},
        {"ConvexPolygonShape2D", " points "},
        {"ConcavePolygonShape2D", " segments "},
        {"SegmentShape2D", " a b "},
        {"PhysicsMaterial", " friction bounce absorbent "},
        {"GDScript", " script/source "},
        {"Texture2D", ""},
    };
    return classes.contains(type) && (key.starts_with('@') || key.starts_with("metadata/") ||
                                      classes.at(type).find(" " + key + " ") != std::string::npos);
}

std::vector<Scene> levels() {
    std::vector<Scene> scenes{workshop()};
    for (const auto& file : sampleFiles()) scenes.push_back(openLevel(file));
    return scenes;
}

} // namespace

TEST_CASE("A Godot 4 scene is in order, and refers only to what is there") {
    for (const Scene& scene : levels()) {
        const Written file(scene, scene::ExportType::Godot4);
        CHECK(file.entries.front()["@format"] == "3");
        const std::vector<std::string> order{"gd_scene", "ext_resource", "sub_resource", "node"};
        CHECK(std::ranges::is_sorted(file.entries, {},
                                     [&](const Entry& entry) { return std::ranges::find(order, entry.kind); }));
        std::set<std::string> resources;
        std::set<std::string> paths;
        for (const Entry& entry : std::span(file.entries).subspan(1)) {
            for (const auto& [key, value] : entry.values) {
                INFO(entry["@type"] << " " << key << " = " << value);
                CHECK(isKnown(entry["@type"], key));
                if (value.find("Resource(") != std::string::npos) CHECK(resources.contains(value));
                if (key.starts_with("node_")) CHECK(paths.contains(value.substr(16, value.size() - 18)));
            }
            if (entry.kind == "ext_resource") CHECK(entry["@path"].starts_with("res://level-images/"));
            if (entry.kind != "node") {
                resources.insert((entry.kind == "ext_resource" ? "ExtResource(\"" : "SubResource(\"") + entry["@id"] +
                                 "\")");
            } else {
                CHECK((paths.empty() ? entry["@parent"].empty() : paths.contains(entry["@parent"])));
                CHECK(paths.insert(paths.empty() ? "." : entry.path()).second);
            }
        }
        CHECK(file.entries.front()["@load_steps"] == std::to_string(resources.size() + 1));
    }
}

TEST_CASE("The two dialects describe the same level") {
    for (const Scene& scene : levels()) {
        const Written third(scene, scene::ExportType::Godot3);
        const Written fourth(scene, scene::ExportType::Godot4);
        REQUIRE(third.entries.size() == fourth.entries.size());
        std::map<std::string, Vec2> centres;
        for (std::size_t i = 1; i < third.entries.size(); ++i) {
            const Entry& old = third.entries[i];
            const Entry& now = fourth.entries[i];
            INFO(now.path() << now["@type"]);
            for (const char* key : {"@name", "@parent", "@path", "rotation", "mass", "inertia", "collision_layer",
                                    "collision_mask", "node_a", "node_b", "length", "stiffness", "z_index", "friction"})
                CHECK(old[key] == now[key]);
            for (const char* key : {"points", "segments", "radius", "gravity", "linear_velocity"})
                CHECK(old.numbers(key) == now.numbers(key));
            // A pin in Godot 4 also has the tags of its motor.
            if (now["motor_enabled"].empty()) CHECK(old["@groups"] == now["@groups"]);
            CHECK(old.vector("applied_force") == now.vector("constant_force"));
            CHECK(length(old.vector("extents") * 2 - now.vector("size")) < 1e-4);
            if (now["@type"] == "CapsuleShape2D")
                CHECK(now.numbers("height")[0] == Approx(old.numbers("height")[0] + 2 * old.numbers("radius")[0]));

            // Godot 3 has a body's origin at its centre of mass.
            const Vec2 centre = now.vector("center_of_mass");
            const Vec2 parents = centres[now["@parent"]];
            centres[now.path()] = now["@type"] == "Area2D" ? parents : centre;
            const Vec2 shift = now["@type"] == "Area2D" ? Vec2() : rotate(centre, now.numbers("rotation")[0]) - parents;
            CHECK(length(old.vector("position") - now.vector("position") - shift) < 1e-3);
        }
    }
}

TEST_CASE("A motor and a stop go into Godot 4's pin, and are named as lost in Godot 3") {
    const Scene scene =
        levelOf(R"("bodies": [{"id": "arm", "rotation": 0.25, "shapes": [{"type": "circle", "radius": 9}]}],
        "joints": [{"id": "drive", "type": "motor", "body1": "arm", "body2": "world", "rate": 2},
                   {"id": "stop", "type": "angle", "body1": "world", "body2": "arm", "min": -1, "max": 0.75},
                   {"id": "pin", "type": "pivot", "body1": "world", "body2": "arm"}])");
    const Written fourth(scene, scene::ExportType::Godot4);
    const Entry& pin = fourth.node("Joints/pin");
    CHECK(pin["motor_target_velocity"] == "-2.0");
    CHECK(pin["angular_limit_lower"] == "-1.25");
    CHECK(pin["angular_limit_upper"] == "0.5");
    const Written third(scene, scene::ExportType::Godot3);
    CHECK_THAT(third.notices, mentions("joint \"drive\": left out") && mentions("joint \"stop\": left out"));
}

TEST_CASE("A property gets a name that Godot 4 allows, with a notice") {
    const Written file(oddlyNamed(), scene::ExportType::Godot4);
    CHECK_THAT(file.text, mentions("\nmetadata/top_speed = 3.0\n"));
    CHECK_THAT(file.notices, mentions(R"(its property "top/speed" is named "top_speed")"));
}

TEST_CASE("Sprites are drawn by depth and then by layer, and found without a project") {
    const TempFolder folder;
    spinningCorner(folder);
    const Scene scene = levelOf(R"("layers": [{"id": "low"}, {"id": "sky", "z": 300, "hidden": true}],
        "images": [{"id": "bush", "path": "corner.png", "layer": "low"}, {"id": "grass", "path": "corner.png"},
                   {"id": "cloud", "path": "corner.png", "layer": "sky"}])",
                                folder.path());
    const Written file(scene, scene::ExportType::Godot4);
    CHECK(file.node("sky/cloud")["z_index"] == "-1");
    CHECK(file.node("grass")["z_index"].empty());
    CHECK(file.node("low/bush")["z_index"] == "1");
    CHECK(file.node("sky")["visible"] == "false");
    CHECK_THAT(exportTo(folder / "alone.tscn", scene, {.type = scene::ExportType::Godot4}),
               mentions("no project.godot"));
    CHECK_THAT(folder.read("alone.tscn"), mentions("path=\"corner.png\""));
}
