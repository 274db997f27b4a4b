#pragma once

#include "collision_bits.h"
#include "flattening.h"
#include "tscn.h"

namespace topple::godot {

/// Turns a level into nodes. godot_writer.cpp has the tree, images and metadata; bodies.cpp and joints.cpp the rest.
class SceneWriter {
public:
    SceneWriter(ExportJob& job, const Dialect& dialect);
    std::string write() &&;

private:
    /// A node for a record, with a notice if it cannot have the record's id for a name.
    Node& add(Node& parent, Ref ref, const std::string& id, std::string_view type);
    void addMetadata(Node& node, Ref ref, const std::vector<scene::Property>& custom);
    std::string valueOf(const scene::Property& property) const;
    void addLayers();
    Node& layerNode(Key layer);
    void addImages(Node& parent, Key body, Vec2 origin);
    void addSprite(Node& parent, const scene::Image& image, Vec2 origin);
    std::string texturePath(const scene::Image& image);
    void addCompounds();
    void addSetup();

    void addBodies();
    void addBody(const scene::Body& body, bool jointed);
    void setMotion(Node& node, const scene::Body& body);
    void setSurface(Node& node, const scene::Body& body, const scene::Shape& main);
    void setBits(Node& node, const scene::Shape& shape);
    void setArea(Node& node, const scene::Shape& shape);
    std::string materialOf(Key material);
    void addShape(Node& parent, const scene::Body& body, const scene::Shape& shape, Vec2 origin);
    std::optional<Vec2> oneWayOf(const scene::Body& body, const scene::Shape& shape) const;
    void noticeListeners();

    void addJoints();
    void addJoint(const scene::Joint& joint);
    Node& addJointNode(const scene::Joint& joint, std::string_view type);
    void connect(Node& node, const Node& first, const Node& second, bool ignore);
    void addPin(const std::string& name, const Node& first, const Node& second, Vec2 place, bool ignore);
    void addPivot(const scene::Joint& joint);
    void setGroove(Node& node, Vec2 start, Vec2 along, double min, double max, double now);
    void addLine(const scene::Joint& joint);
    void addSpring(const scene::Joint& joint);
    void addRope(const scene::Joint& joint);
    bool drivePin(const scene::Joint& joint);

    /// A pivot that an angle joint and a motor on the same bodies can be folded into.
    struct Hinge {
        Node* node = nullptr;
        Key first{};
        std::set<scene::JointType> drives;
    };

    ExportJob& job_;
    const Scene& scene_;
    const Dialect& dialect_;
    Tscn file_;
    CollisionBits bits_;
    std::map<Key, int> strata_;
    std::map<Key, std::vector<const scene::Image*>> images_;
    std::optional<std::filesystem::path> project_; ///< The folder that res:// means.
    std::map<Key, Node*> nodes_;                   ///< Of layers and bodies.
    Node* joints_ = nullptr;
    std::map<std::set<Key>, Hinge> hinges_;
    std::vector<std::vector<Key>> ignoring_; ///< Bodies that the script lets pass through each other.
};

} // namespace topple::godot
