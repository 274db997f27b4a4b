#include "drawing.h"

#include "syntax.h"
#include "text.h"

#include <fmt/core.h>

#include <algorithm>

namespace topple::svg {
namespace {

constexpr std::size_t deepest = 256;
/// Of a name that is handed down to many copies.
constexpr std::size_t longestName = 1024;

/// What an element takes from those that it is in.
struct Context {
    Transform map;
    Vec2 viewport{300, 150};
    Style style;
    const XmlElement* layer = nullptr;
    std::optional<std::size_t> body;
    const XmlElement* use = nullptr; ///< The nearest that it is drawn through.
    std::string copy;                ///< The part name of that <use>, and a slash.
    std::string_view group;          ///< The id of the nearest element around it that has one.
};

class Walk {
public:
    Walk(const XmlElement& root, double tolerance, Budget& budget)
        : root_(root), tolerance_(tolerance), budget_(budget) {
        index(root);
        visit(root, {});
    }

    Drawing drawing() && { return std::move(drawing_); }

private:
    void omit(const XmlElement& element, const std::string& cause) { drawing_.omissions.add(element, cause); }

    void index(const XmlElement& element) {
        if (const auto id = element.attribute("id")) byId_.emplace(*id, &element);
        if (tagOf(element) == "style" && !at(element, [&] { return sheet_.add(element.text); }))
            omit(element, "only rules that select by tag, class and id are followed");
        for (const XmlElement& child : element.children) index(child);
    }

    /// What "#id" names, or null.
    const XmlElement* find(std::string_view link) const {
        const auto found = link.starts_with('#') ? byId_.find(link.substr(1)) : byId_.end();
        return found == byId_.end() ? nullptr : found->second;
    }

    void visit(const XmlElement& element, const Context& outer) {
        at(element, [&] { budget_.spendElement(); });
        const std::string_view tag = tagOf(element);
        const bool isSymbol = tag == "symbol" && outer.use == open_.back();
        const bool isGroup = tag == "g" || tag == "a" || tag == "switch" || tag == "svg" || isSymbol;
        if (tag == "text" || tag == "flowRoot") return omit(element, "text is left out; turn it into paths to keep it");
        if (tag == "foreignObject") return omit(element, "it is left out, as it is not SVG");
        if (!isGroup && tag != "use" && tag != "image" && !Outline::suits(tag)) return;
        if (element.attribute("data-joint")) return omit(element, "the marks of joints are left out");
        if (std::ranges::find(open_, &element) != open_.end()) element.fail("it holds a <use> of itself");
        if (open_.size() > deepest) element.fail(fmt::format("groups and <use> are nested over {} deep", deepest));

        Context context = outer;
        if (!at(element, [&] { return enter(element, context); })) return;
        open_.push_back(&element);
        if (isGroup) {
            visitChildren(element, context);
        } else if (tag == "use") {
            visitCopy(element, context);
        } else {
            at(element, [&] { addMark(element, context); });
        }
        open_.pop_back();
    }

    /// Turns its parent's context into its own, and tells whether it is shown.
    bool enter(const XmlElement& element, Context& context) {
        context.style = sheet_.styleOf(element, context.style, budget_);
        // An exported layer that is hidden still plays.
        if ((!context.style.displayed && !element.attribute("data-layer")) ||
            (context.style.opacity == 0 && !context.body)) {
            omit(element, "what is hidden is left out");
            return false;
        }
        for (const std::string_view effect : context.style.effects)
            omit(element, fmt::format("the {} is ignored", effect == "transform" ? "CSS transform" : effect));
        context.map = context.map * parseTransform(element.attribute("transform").value_or(""));
        if (tagOf(element) == "svg" || tagOf(element) == "symbol") openViewport(element, context);
        if (tagOf(element) == "use")
            context.map = context.map * Transform::translation(pointOf(element, "x", "y", context.viewport));
        return true;
    }

    void openViewport(const XmlElement& element, Context& context) const {
        const std::optional<Aabb> viewBox = viewBoxOf(element);
        const bool outermost = &element == &root_;
        const Vec2 around = outermost && viewBox ? viewBox->size() : context.viewport;
        const auto side = [&](std::string_view key, double whole) {
            const auto given =
                context.use == open_.back() && !outermost ? lengthOf(*context.use, key, whole) : std::nullopt;
            return given ? given : lengthOf(element, key, whole);
        };
        const std::optional<double> width = side("width", around.x);
        const std::optional<double> height = side("height", around.y);
        // A page that gives one side has the proportions of its viewBox.
        const double zoom = !outermost || !viewBox ? 1
                            : width                ? *width / around.x
                                                   : height.value_or(around.y) / around.y;
        const Vec2 size{width.value_or(around.x * zoom), height.value_or(around.y * zoom)};
        if (size.x < 0 || size.y < 0) throw Error("its size is below 0");
        const Vec2 corner = outermost ? Vec2{} : pointOf(element, "x", "y", around);
        context.viewport = viewBox ? viewBox->size() : size;
        // An export's user units are the level's own, wherever its page lies.
        if (outermost && element.attribute("data-level")) return;
        context.map = context.map *
                      (viewBox ? fitting(element, *viewBox, {corner, corner + size}) : Transform::translation(corner));
    }

    void visitChildren(const XmlElement& group, Context& context) {
        if (group.attribute("inkscape:groupmode") == "layer" && !context.use) {
            drawing_.layers.push_back(context.layer = &group);
        } else if (group.attribute("data-body") && !context.body) {
            const Transform pose = Transform::pose(context.map.origin, angleOf(context.map.xAxis));
            context.body = drawing_.bodies.size();
            drawing_.bodies.push_back(instanceOf(group, context));
            drawing_.bodies.back().map = pose;
            context.map = at(group, [&] { return pose.inverse(); }) * context.map;
        }
        if (&group != &root_) context.group = group.attribute("id").value_or(context.group).substr(0, longestName);
        for (const XmlElement& child : group.children) {
            if (tagOf(group) != "switch") {
                visit(child, context);
            } else if (!child.attribute("requiredExtensions") && tagOf(child) != "title" && tagOf(child) != "desc") {
                return visit(child, context);
            } else {
                at(child, [&] { budget_.spendElement(); });
            }
        }
    }

    void visitCopy(const XmlElement& use, Context& context) {
        const XmlElement* original = find(hrefOf(use));
        if (!original) return omit(use, "it is left out, as what it copies is not in this file");
        context.copy = instanceOf(use, context).part.substr(0, longestName) + "/";
        context.use = &use;
        context.group = {};
        visit(*original, context);
    }

    Instance instanceOf(const XmlElement& element, const Context& context) {
        const bool namedCopy = context.use && !nameOf(*context.use).empty();
        const std::string_view name = nameOf(namedCopy ? *context.use : element).substr(0, longestName);
        std::string part = context.copy + std::string(element.attribute("id").value_or(nameOf(element)));
        if (part == context.copy) {
            part += fmt::format("{}/{}", context.group, tagOf(element));
            part += fmt::format(" {}", ++unnamed_[part]);
        }
        at(root_, [&] { budget_.spendSteps(name.size() + part.size()); });
        return {&element, context.layer, std::string(name), std::move(part), context.map};
    }

    void addMark(const XmlElement& element, Context& context) {
        Style& style = context.style;
        // An export shows only the outlines of a body that has art.
        if (context.body) style.fillOpacity = 1;
        const bool isImage = tagOf(element) == "image";
        if (!style.visible) return omit(element, "what is hidden is left out");
        if (!isImage && !style.filled() && !style.stroked())
            return omit(element, "what has neither fill nor stroke is left out");
        Mark mark{instanceOf(element, context),
                  context.body,
                  drawing_.bodies.size(),
                  {},
                  {},
                  context.viewport,
                  style.opacity};
        if (!isImage) {
            mark.outline = Outline(element, style, context.viewport, context.map, tolerance_, budget_);
            if (style.filled()) mark.color = fillColor(element, style);
        }
        drawing_.marks.push_back(std::move(mark));
    }

    /// A gradient goes by its first stop, which it may take from another gradient.
    std::optional<scene::Color> fillColor(const XmlElement& element, const Style& style) {
        budget_.spendSteps(style.fill.size());
        if (!style.fill.starts_with("url("))
            return parseCssColor(style.fill == "currentColor" ? style.color : style.fill);
        const std::vector<std::string_view> link = split(style.fill, "()'\"");
        const XmlElement* paint = link.size() > 1 ? find(link[1]) : nullptr;
        for (int hops = 0; paint && hops < 8; ++hops, paint = find(hrefOf(*paint))) {
            budget_.spendSteps(paint->children.size() + paint->attributes.size());
            for (const XmlElement& stop : paint->children)
                if (tagOf(stop) == "stop") return parseCssColor(sheet_.styleOf(stop, {}, budget_).stopColor);
        }
        omit(element, "a fill that is neither a colour nor a gradient gives the default material");
        return std::nullopt;
    }

    const XmlElement& root_;
    double tolerance_;
    Budget& budget_;
    StyleSheet sheet_;
    std::map<std::string_view, const XmlElement*> byId_;
    std::map<std::string, std::size_t> unnamed_;   ///< How many so far of each group and tag.
    std::vector<const XmlElement*> open_{nullptr}; ///< The way from outside the document to what is being visited.
    Drawing drawing_;
};

} // namespace

void Omissions::add(const XmlElement& element, const std::string& cause) {
    ++causes_.try_emplace(cause, &element, 0).first->second.second;
}

std::vector<std::string> Omissions::messages() const {
    std::vector<std::string> all;
    for (const auto& [cause, where] : causes_) {
        const auto& [first, count] = where;
        all.push_back(
            fmt::format("{}{}: {}", first->place(), count > 1 ? fmt::format(" and {} more", count - 1) : "", cause));
    }
    return all;
}

Drawing Drawing::of(const XmlElement& root, double tolerance, Budget& budget) {
    if (tagOf(root) != "svg") root.fail("an SVG drawing starts with <svg>");
    return Walk(root, tolerance, budget).drawing();
}

std::string_view nameOf(const XmlElement& element) {
    for (const std::string_view key : {"inkscape:label", "data-name", "id", "data-body"})
        if (const auto name = element.attribute(key); name && !name->empty()) return *name;
    return {};
}

} // namespace topple::svg
