#include "testing.h"

#include "binary_format.h"
#include "pieces.h"
#include "samples.h"
#include "temp_folder.h"

#include <bit>
#include <locale>

using namespace topple;
namespace fs = std::filesystem;

namespace {

template <class Records>
void checkEveryRowIsUsed(const Records& records) {
    using Record = std::remove_cvref_t<decltype(*records.begin())>;
    for (const scene::Field<Record>& field : scene::fieldsOf<Record>()) {
        INFO(field.key);
        CHECK(std::ranges::any_of(records, [&](const Record& record) {
            return field.appliesTo(record) && !field.isDefault(field.get(record));
        }));
        CHECK(!field.label.empty());
        CHECK(field.help.ends_with('.'));
    }
}

std::string asUtf16(std::u16string_view text, bool bigEndian) {
    std::string bytes;
    for (const char16_t unit : text) {
        const auto high = static_cast<char>(unit >> 8U);
        const auto low = static_cast<char>(unit);
        bytes += bigEndian ? std::string{high, low} : std::string{low, high};
    }
    return bytes;
}

/// The file with its checksum made right again.
std::string resealed(std::string file) {
    const std::uint32_t sum = scene::crc32(std::string_view(file).substr(12));
    for (unsigned i = 0; i < 4; ++i) file[8 + i] = static_cast<char>(sum >> (8 * i));
    return file;
}

bool refused(const std::string& bytes) {
    try {
        parseScene(bytes);
        return false;
    } catch (const Error&) {
        return true;
    }
}

} // namespace

TEST_CASE("the sample uses every key, and reads as it is written") {
    std::vector<std::string> warnings;
    const Scene scene = parseScene(everyKeyText(), &warnings);
    CHECK(warnings.empty());
    CHECK(scene::findBrokenLinks(scene).empty());

    checkEveryRowIsUsed(std::vector{scene.space});
    scene::forEachList(scene, [](auto, auto, const auto& list) { checkEveryRowIsUsed(list); });
    std::vector<scene::Shape> shapes;
    for (const scene::Body& body : scene.bodies) shapes.insert(shapes.end(), body.shapes.begin(), body.shapes.end());
    checkEveryRowIsUsed(shapes);

    const std::vector<scene::Property> custom{{"music", "cave.ogg"},
                                              {"boss", true},
                                              {"par", 42.5},
                                              {"wind", Vec2{3, 0}},
                                              {"fog", scene::Color{0x10, 0x20, 0x30, 0x40}}};
    CHECK(named(scene.bodies, "ledge").custom ==
          std::vector<scene::Property>{{"opens", named(scene.joints, "hinge").key}});
    CHECK(scene.space ==
          scene::Settings{{{5, 500}, 0.02, 0.03, false, 3, 2, 5}, 120, 7, custom, {scene.behaviours[0].key}});
    CHECK(named(scene.materials, "jelly").properties == Material{infinity, 0.1, 0.2, 0.3, 0.4});
    CHECK(scene.material(scene::builtin::wood).density == 0.5);
    CHECK(scene.material(scene::builtin::steel) == Material::steel());
    CHECK(scene.filters[0].properties == Filter{2, ~2U, 4, 5, 1U << 31U, 7});
    CHECK(named(scene.groups, "limbs").parent == named(scene.groups, "everyone").key);
    CHECK(named(scene.bodies, "ball").mass == 2);
    CHECK(named(scene.joints, "hinge").body1 == scene::builtin::world);
    CHECK(named(scene.joints, "custom").parameters[1] == scene::Parameter{"axis", Vec2{1, 0}});
    CHECK(named(scene.listeners, "ouch").options2.exclude == std::vector{scene::builtin::anyCompound});
}

TEST_CASE("opening and saving gives the same bytes, through either format") {
    const Scene scene = parseScene(everyKeyText());
    CHECK(textOf(scene) == everyKeyText());
    const Scene exported = parseScene(binaryOf(scene));
    CHECK(exported == scene);
    CHECK(textOf(exported) == everyKeyText());
    CHECK((binaryOf(exported) == binaryOf(scene)));
}

TEST_CASE("numbers keep their bits") {
    std::mt19937_64 random(2);
    std::vector<double> numbers{0.1, -0.0, 5e-324, 2.2250738585072014e-308, 1.7976931348623157e308, 1e23, -infinity};
    while (numbers.size() < 3000) {
        if (const auto number = std::bit_cast<double>(random()); !std::isnan(number)) numbers.push_back(number);
    }
    Scene scene;
    for (const double number : numbers) {
        scene.materials.set({scene.newKey(), std::to_string(scene.materials.size()), {.elasticity = number}});
    }
    const auto bits = [](double number) { return std::bit_cast<std::uint64_t>(number); };
    for (const Scene& back : {parseScene(textOf(scene)), parseScene(binaryOf(scene))}) {
        CHECK(std::ranges::equal(
            back.materials, numbers, {}, [&](const scene::Material& read) { return bits(read.properties.elasticity); },
            bits));
    }
}

TEST_CASE("a file reads the same however it was saved") {
    const std::string clean = textOf(sceneWith(R"("space": {"substeps": 8}, "filters": [{"id": "é😀", "fluidMask": -2}],
        "bodies": [{"id": "a", "shapes": [{"type": "circle", "radius": 100, "filter": "é😀"}]}])"));
    const std::u16string shuffled =
        u"{\"bodies\":[{\"mass\":null,\"shapes\":[{\"filter\":\"\\u00e9\\ud83d\\ude00\",\"radius\":1E+2,"
        u"\"type\":\"circle\"}],\r\n\t\"id\":\"a\"}],\"filters\":[{\"fluidMask\":4294967294,\"id\":\"é😀\"}],\r\n"
        u"\"space\":{\"substeps\":0.8e1},\"version\":1.0,\"format\":\"topple-scene\"}\r\n";
    for (const bool bigEndian : {false, true}) {
        CHECK(textOf(parseScene(asUtf16(shuffled, bigEndian))) == clean);
        CHECK(textOf(parseScene(asUtf16(u"\uFEFF" + shuffled, bigEndian))) == clean);
    }
    CHECK(textOf(parseScene("\xEF\xBB\xBF" + clean)) == clean);
}

TEST_CASE("a locale with a decimal comma changes nothing") {
    struct Comma : std::numpunct<char> {
        char do_decimal_point() const override { return ','; }
        std::string do_grouping() const override { return "\3"; }
    };
    const std::locale usual = std::locale::global(std::locale(std::locale::classic(), new Comma));
    const std::string saved = textOf(parseScene(everyKeyText()));
    std::locale::global(usual);
    CHECK(saved == everyKeyText());
}

TEST_CASE("renaming one record changes every reference in the file") {
    Scene scene = parseScene(everyKeyText());
    scene.bodies.update(named(scene.bodies, "hook").key, [](scene::Body& body) { body.id = "crane"; });
    CHECK_THAT(textOf(scene), !mentions("hook") && mentions(R"("a": "crane")"));
}

TEST_CASE("a dangling reference survives saving, with its id if that is known") {
    Scene scene = sceneWith(R"("bodies": [{"id": "a"}], "joints": [{"id": "j", "type": "weld", "body1": "door",
                                                                   "body2": "a"}])");
    scene.bodies.erase(scene.bodies[0].key);
    for (const Scene& back : {parseScene(textOf(scene)), parseScene(binaryOf(scene))}) {
        const auto problems = scene::findBrokenLinks(back);
        REQUIRE(problems.size() == 2);
        CHECK(problems[0].message() == R"(joint "j", key "body1": there is no body "door")");
        CHECK(problems[1].field == "body2");
        CHECK(textOf(back) == textOf(scene));
    }
}

TEST_CASE("a property that names nothing is reported, and keeps its kind when saved") {
    const Scene scene = sceneWith(R"("space": {"custom": {"exit": {"joint": "gate"}}}, "bodies": [{"id": "gate"}])");
    for (const Scene& back : {parseScene(textOf(scene)), parseScene(binaryOf(scene))}) {
        const auto problems = scene::findBrokenLinks(back);
        REQUIRE(problems.size() == 1);
        CHECK(problems[0].message() == R"(space, key "custom": there is no joint "gate")");
    }
}

TEST_CASE("a malformed property or colour is refused by name") {
    const auto custom = [](const std::string& value) {
        return sceneWith(R"("bodies": [{"id": "a", "custom": {"x": )" + value + "}}]");
    };
    CHECK_THROWS_WITH(custom(R"({"color": "red"})"), mentions(R"(body "a", key "custom": "x" must be a colour)"));
    CHECK_THROWS_WITH(custom(R"({"color": "#12345g"})"), mentions("must be a colour"));
    CHECK_THROWS_WITH(custom(R"({"bodie": "a"})"), mentions(R"(not "bodie")"));
    CHECK_THROWS_WITH(custom("{}"), mentions("must have one key"));
    CHECK_THROWS_WITH(custom("null"), mentions("line 2"));
}

TEST_CASE("a binary carries its pieces, which lapse when the polygon changes") {
    const Scene scene = parseScene(binaryOf(parseScene(everyKeyText())));
    scene::Shape hook = named(scene.bodies, "hook").shapes[0];
    CHECK(piecesOf(scene, hook).sameAs(piecesOf(scene, hook)));
    CHECK(*piecesOf(scene, hook) == piecesOf(hook));
    CHECK(area(*piecesOf(scene, hook)) == within(1e-6, 2000 - 50));
    hook.holes = Region();
    CHECK(area(*piecesOf(scene, hook)) == within(1e-6, 2000));
}

TEST_CASE("a binary that is cut short, added to or changed anywhere is refused") {
    CHECK(scene::crc32("123456789") == 0xCBF43926);
    const std::string file = binaryOf(parseScene(everyKeyText()));
    CHECK(refused(file + '\0'));
    for (std::size_t at = 0; at < file.size(); ++at) {
        INFO("byte " << at);
        REQUIRE(refused(file.substr(0, at)));
        for (const unsigned flip : {0x01U, 0x80U, 0xFFU}) {
            std::string changed = file;
            changed[at] = static_cast<char>(changed[at] ^ flip);
            REQUIRE(refused(changed));
        }
    }
}

TEST_CASE("a changed binary with a right checksum is refused or is a sound scene") {
    const std::string file = binaryOf(parseScene(everyKeyText()));
    for (std::size_t at = 20; at < file.size(); ++at) {
        INFO("byte " << at);
        std::string changed = file;
        changed[at] = static_cast<char>(changed[at] ^ (at % 2 == 0 ? 0x7F : 0x01));
        changed = resealed(changed);
        REQUIRE((refused(changed) || scene::findMalformed(parseScene(changed)).empty()));
    }
    std::string newer = file;
    newer[21] = 2;
    CHECK_THROWS_WITH(parseScene(resealed(newer)), mentions("of version 2"));
}

TEST_CASE("saving picks the format by the ending, and leaves only the file") {
    const TempFolder folder;
    const Scene scene = parseScene(everyKeyText());
    saveScene(scene, folder / "a.TOPPLE");
    saveScene(scene, folder / "a.ToppleBin");
    CHECK(folder.read("a.TOPPLE") == everyKeyText());
    CHECK((folder.read("a.ToppleBin") == binaryOf(scene)));
    CHECK(loadScene(folder / "a.ToppleBin") == scene);
    CHECK(std::distance(fs::directory_iterator(folder.path()), {}) == 2);
}

TEST_CASE("saving writes through a link, keeps permissions, and replaces rather than overwrites") {
    const TempFolder folder;
    const fs::path file = folder.write("real.topple", "old");
    fs::permissions(file, fs::perms::owner_read | fs::perms::owner_write);
    fs::create_symlink("real.topple", folder / "link.topple");
    fs::create_hard_link(file, folder / "old");
    saveScene({}, folder / "link.topple");
    CHECK(fs::is_symlink(folder / "link.topple"));
    CHECK(folder.read("real.topple") == textOf({}));
    CHECK(fs::status(file).permissions() == (fs::perms::owner_read | fs::perms::owner_write));
    CHECK(folder.read("old") == "old");
}

TEST_CASE("a save that fails says why, and leaves the old file") {
    const TempFolder folder;
    const fs::path file = folder.write("a.topple", "old");
    Scene scene;
    scene.bodies.set({.key = scene.newKey(), .id = "a", .position = {std::nan(""), 0}});
    CHECK_THROWS_WITH(saveScene(scene, file), R"(body "a", key "position": x must be a number, not NaN)");
    scene.bodies.set({.key = scene.bodies[0].key, .id = "a"});
    scene.compounds.set({.key = scene.newKey(), .id = "a"});
    CHECK_THROWS_WITH(saveScene(scene, file), R"(body "a", key "id": a compound has this id already)");

    fs::permissions(file, fs::perms::owner_read);
    CHECK_THROWS_WITH(saveScene({}, file), mentions("a.topple: it is read-only"));
    CHECK_THROWS_WITH(saveScene({}, folder.path()), mentions("not an ordinary file"));
    CHECK_THROWS_WITH(saveScene({}, folder / "nowhere/a.topple"), mentions("cannot write"));
    CHECK(folder.read("a.topple") == "old");
}
