#include "testing.h"

#include <topple/error.h>
#include <topple/scene_list.h>

#include <algorithm>
#include <map>
#include <random>

using namespace topple::scene;

namespace {

struct Item {
    Key key{};
    int value = 0;

    friend bool operator==(const Item&, const Item&) = default;
};

std::vector<Item> itemsOf(const List<Item>& list) {
    return {list.begin(), list.end()};
}

std::vector<Item> numbered(std::uint32_t count) {
    std::vector<Item> items;
    for (std::uint32_t i = 1; i <= count; ++i) items.push_back({Key{i}, 0});
    return items;
}

struct Version {
    List<Item> list;
    std::vector<Item> model;
};

void editAtRandom(Version& version, std::mt19937& random, int value) {
    auto& [list, model] = version;
    // Keys both dense and far apart, to make branches at every height.
    const Item item{Key{static_cast<std::uint32_t>((1 + random() % 60) << (random() % 4 * 8))}, value};
    const auto old = std::ranges::find(model, item.key, &Item::key);
    const auto choice = random() % 3;
    if (choice == 0) {
        list.set(item);
        (old == model.end() ? model.emplace_back() : *old) = item;
        return;
    }
    if (old != model.end()) model.erase(old);
    if (choice == 1) return list.erase(item.key);
    const std::size_t index = random() % (model.size() + 1);
    list.insert(index, item);
    model.insert(model.begin() + index, item);
}

} // namespace

TEST_CASE("a list follows a vector through random edits, and earlier versions stay as they were") {
    std::mt19937 random(1);
    std::vector<Version> versions(1);
    for (int i = 1; i <= 1500; ++i) {
        versions.push_back(versions.back());
        editAtRandom(versions.back(), random, i);
    }
    for (const auto& [list, model] : versions) {
        REQUIRE(itemsOf(list) == model);
        REQUIRE(std::ranges::all_of(model, [&found = list, &items = model](const Item& item) {
            return *found.find(item.key) == item && items[found.indexOf(item.key)] == item;
        }));
        REQUIRE(list.find(Key{61}) == nullptr);
        REQUIRE(list.indexOf(Key{61}) == model.size());
    }

    for (int i = 0; i < 500; ++i) {
        const std::size_t first = random() % (versions.size() - 40);
        const Version& before = versions[first];
        const Version& after = versions[i % 2 == 0 ? first + random() % 40 : random() % versions.size()];
        std::map<Key, std::pair<int, int>> expected;
        for (const Item& item : before.model) expected[item.key].first = item.value;
        for (const Item& item : after.model) expected[item.key].second = item.value;
        std::erase_if(expected, [](const auto& entry) { return entry.second.first == entry.second.second; });

        std::map<Key, std::pair<int, int>> reported;
        for (const Change<Item>& change : after.list.changesSince(before.list)) {
            if (change.before == change.after) continue;
            reported[change.key] = {change.before ? change.before->value : 0, change.after ? change.after->value : 0};
        }
        REQUIRE(reported == expected);
        REQUIRE((before.list == after.list) == (before.model == after.model));
    }
}

TEST_CASE("inserting again and again at one place keeps the order") {
    std::vector<Item> model = numbered(10);
    List<Item> list(model);
    const bool afterTheLast = GENERATE(false, true);
    for (std::uint32_t i = 0; i < 3000; ++i) {
        const std::size_t index = afterTheLast ? 5 + i : 5;
        list.insert(index, {Key{100 + i}, 1});
        model.insert(model.begin() + index, {Key{100 + i}, 1});
    }
    CHECK(itemsOf(list) == model);
}

TEST_CASE("one edit is one change, and shares every other record") {
    const List<Item> before(numbered(5000));
    List<Item> after = before;
    CHECK(after.sameAs(before));
    CHECK(after.update(Key{77}, [](Item& item) { item.value = 9; }));
    CHECK_FALSE(after.update(Key{6000}, [](Item& item) { item.value = 9; }));

    const auto changes = after.changesSince(before);
    REQUIRE(changes.size() == 1);
    CHECK(changes[0].after->value == 9);
    CHECK_FALSE(changes[0].moved);
    CHECK(after.find(Key{78}) == before.find(Key{78}));
}

TEST_CASE("lists are equal by content and order, however they were made") {
    const List<Item> list(numbered(3));
    List<Item> moved = list;
    moved.insert(0, list[2]);
    CHECK(moved != list);
    CHECK(moved.changesSince(list).at(0).moved);
    moved.insert(2, list[2]);
    CHECK(moved == list);
}

TEST_CASE("a list refuses a missing or repeated key, and an index past its end") {
    List<Item> list;
    CHECK_THROWS_WITH(list.set({}), mentions("Scene::newKey"));
    CHECK_THROWS_WITH(List<Item>({{Key{4}, 0}, {Key{4}, 1}}), mentions("two records have the key 4"));
    CHECK_THROWS_AS(list[0], topple::Error);
}
