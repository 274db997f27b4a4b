#include "listener_table.h"

namespace topple::detail {
namespace {

enum Kind : std::uint8_t { ShapeKind, BodyKind, CompoundKind, ConstraintKind };
constexpr unsigned indexBits = 30;

template <class Object>
ObjectKey pack(Id<Object> id, Kind kind) {
    return ObjectKey{id.generation} << 32U | ObjectKey{kind} << indexBits | id.index;
}

template <class Handle>
Handle unpack(ObjectKey key, Kind kind) {
    if ((key >> indexBits & 3U) != kind) return {};
    return {static_cast<std::uint32_t>(key) & ((1U << indexBits) - 1), static_cast<std::uint32_t>(key >> 32U)};
}

} // namespace

ObjectKey keyOf(Interactor interactor) {
    if (interactor.shape) return pack(interactor.shape, ShapeKind);
    return interactor.body ? pack(interactor.body, BodyKind) : pack(interactor.compound, CompoundKind);
}

ObjectKey keyOf(JointId joint) {
    return pack(joint, ConstraintKind);
}

Interactor interactorOf(ObjectKey key) {
    Interactor interactor(unpack<ShapeId>(key, ShapeKind));
    interactor.body = unpack<BodyId>(key, BodyKind);
    interactor.compound = unpack<CompoundId>(key, CompoundKind);
    return interactor;
}

JointId jointOf(ObjectKey key) {
    return unpack<JointId>(key, ConstraintKind);
}

void ListenerTable::check(Subject subject, const std::vector<CbType>& cbTypes) const {
    for (const CbType type : cbTypes)
        if (type.index == 0 || type.index >= nextCbType_)
            refuse(subject, "a CbType", type.index, "use one that this Space's addCbType returned");
}

Index ListenerTable::tagSet(std::vector<CbType> cbTypes, CbType kind) {
    std::ranges::sort(cbTypes);
    cbTypes.erase(std::unique(cbTypes.begin(), cbTypes.end()), cbTypes.end());
    const auto [place, isNew] = setsByContent_.try_emplace({kind, cbTypes}, static_cast<Index>(sets_.size()));
    if (isNew) {
        sets_.push_back({std::move(cbTypes), kind});
        for (Index listener = 0; listener < extent(); ++listener) enrol(sets_.back(), listener);
    }
    return place->second;
}

void ListenerTable::enrol(TagSet& set, Index listener) const {
    const auto has = [&](CbType type) { return type == set.kind || std::ranges::binary_search(set.given, type); };
    const auto matches = [&](const Options& options) {
        return std::ranges::any_of(options.include, has) && std::ranges::none_of(options.exclude, has);
    };
    const Role role{listener, matches(listeners_[listener].options1), matches(listeners_[listener].options2)};
    if (role.first || role.second)
        set.roles.insert(std::ranges::lower_bound(set.roles, listener, {}, &Role::listener), role);
}

Index ListenerTable::add(ListenerRecord listener) {
    ++counts_[static_cast<std::size_t>(listener.event)];
    const Index index = listeners_.add(std::move(listener));
    for (TagSet& set : sets_) enrol(set, index);
    return index;
}

void ListenerTable::remove(Index listener) {
    --counts_[static_cast<std::size_t>(listeners_[listener].event)];
    listeners_.remove(listener);
    for (TagSet& set : sets_) std::erase_if(set.roles, [&](const Role& role) { return role.listener == listener; });
}

void ListenerTable::removeAll() {
    listeners_.clear();
    counts_ = {};
    for (TagSet& set : sets_) set.roles.clear();
}

bool ListenerTable::hasAnyAboutPairs() const {
    return hasAny(CbEvent::Begin) || hasAny(CbEvent::Ongoing) || hasAny(CbEvent::End) || hasAny(CbEvent::Pre);
}

bool ListenerTable::runsBefore(Index a, Index b) const {
    const ListenerRecord& first = listeners_[a];
    const ListenerRecord& second = listeners_[b];
    return first.precedence != second.precedence ? first.precedence > second.precedence
                                                 : first.generation < second.generation;
}

void ListenerTable::match(CbEvent event, bool joint, Index tags, std::vector<Index>& found) const {
    for (const Role& role : sets_[tags].roles)
        if (listeners_[role.listener].event == event && listeners_[role.listener].aboutJoints == joint)
            found.push_back(role.listener);
}

template <class Visit>
void ListenerTable::forEachMatch(Index a, Index b, InteractionType type, Visit visit) const {
    const std::vector<Role>& others = sets_[b].roles;
    auto other = others.begin();
    for (const Role& role : sets_[a].roles) {
        while (other != others.end() && other->listener < role.listener) ++other;
        if (other == others.end()) return;
        const InteractionType wanted = listeners_[role.listener].interaction;
        if (other->listener != role.listener || (wanted != type && wanted != InteractionType::Any)) continue;
        const bool inOrder = role.first && other->second;
        if (inOrder || (role.second && other->first)) visit(role.listener, inOrder);
    }
}

void ListenerTable::match(std::span<const Party> a, std::span<const Party> b, InteractionType type,
                          std::vector<Meeting>& found) const {
    for (const Party& one : a)
        for (const Party& other : b) {
            const Party& older = one.key < other.key ? one : other;
            const Party& newer = one.key < other.key ? other : one;
            forEachMatch(older.tags, newer.tags, type, [&](Index listener, bool inOrder) {
                found.push_back(inOrder ? Meeting{older.key, newer.key, listener}
                                        : Meeting{newer.key, older.key, listener});
            });
        }
}

bool ListenerTable::asksAboutCollision(Index tagsA, Index tagsB) const {
    bool asks = false;
    forEachMatch(tagsA, tagsB, InteractionType::Collision,
                 [&](Index listener, bool) { asks = asks || listeners_[listener].event == CbEvent::Pre; });
    return asks;
}

std::size_t ListenerTable::bytes() const {
    std::size_t total = listeners_.bytes() + heapBytes(sets_);
    constexpr std::size_t mapNode = 4 * sizeof(void*) + sizeof(decltype(setsByContent_)::value_type);
    for (const TagSet& set : sets_) total += heapBytes(set.given, set.given, set.roles) + mapNode;
    return total;
}

} // namespace topple::detail
